"""Writing templates and redlines to files."""
