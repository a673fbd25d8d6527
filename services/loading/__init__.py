"""From an orders table and its settings to the problem that the load market solves."""
