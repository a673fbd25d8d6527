"""The workspace, its settings, its schema and the SQL."""
