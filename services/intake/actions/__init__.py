"""What users do with sources and items."""
