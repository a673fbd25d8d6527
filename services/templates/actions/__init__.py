"""What users do with templates and redlines."""
