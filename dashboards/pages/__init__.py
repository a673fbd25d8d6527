"""One module for each group of pages. Each is thin: a few named queries, then a template."""
