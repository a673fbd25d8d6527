"""The SQL of runs, names and listings."""
