"""The file formats that all exports share."""
