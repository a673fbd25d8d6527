"""The SQL of provisions."""
