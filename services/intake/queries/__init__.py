"""The SQL of sources and items."""
