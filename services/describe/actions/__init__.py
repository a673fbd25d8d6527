"""What users do with descriptors."""
