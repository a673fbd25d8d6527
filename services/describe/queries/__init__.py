"""The SQL of descriptors."""
