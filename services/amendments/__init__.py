"""Amendments, restatements and versions: what each changes, and what is then in force."""
