"""Pages over the published results."""
