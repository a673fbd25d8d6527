"""The SQL of clusters and forms."""
