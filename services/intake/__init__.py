"""Reading a dataset's source into items."""
