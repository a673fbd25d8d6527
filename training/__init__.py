"""Making the weights that Kinfold ships."""
