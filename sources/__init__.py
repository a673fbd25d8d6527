"""Files to text, clauses or typed tables."""
