"""The steps from a document's text to its clauses: paragraphs, numbers, headings, nesting and roles."""
