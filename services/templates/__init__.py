"""Standard wording and deviations from it; typical and outlying records."""
