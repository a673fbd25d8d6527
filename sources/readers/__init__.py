"""One module a document format. Each gives the plain text that `split_clauses` takes."""
