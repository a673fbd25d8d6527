"""A dataset as a whole: its name, status, listings and views."""
