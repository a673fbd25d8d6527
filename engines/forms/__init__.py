"""Forms: groups of documents that descend from one wording."""
