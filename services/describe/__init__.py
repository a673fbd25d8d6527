"""What each item says: descriptors, clause types, mentions, facts and key terms."""
