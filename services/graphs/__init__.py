"""Decision graphs and their predictions."""
