"""Commands, progress bars and printing."""
