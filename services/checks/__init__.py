"""Checks of new data against the last accepted data. A clear break holds the dataset back."""
