"""The describe stage's work on amendments."""
