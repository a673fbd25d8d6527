"""The steps of the describe stage."""
