"""The steps of the loads stage."""
