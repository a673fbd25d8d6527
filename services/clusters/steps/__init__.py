"""The steps of the cluster stage."""
