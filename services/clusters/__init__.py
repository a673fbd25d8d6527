"""Which items belong together: clusters and forms."""
