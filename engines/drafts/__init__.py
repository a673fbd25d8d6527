"""A new document from a form: one real copy, mended, with its particulars blanked and fresh lines to sign."""
