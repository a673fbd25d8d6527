"""The SQL of templates and redlines."""
