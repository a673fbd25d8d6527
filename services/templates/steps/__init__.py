"""The steps of the templates stage."""
