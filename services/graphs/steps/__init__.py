"""The steps of the graph stage."""
