"""A playbook: the rules that a dataset's contracts should meet, and whether each does."""
