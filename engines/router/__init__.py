"""Routing questions to specialists, and ranking passages. Only `estimator` imports scikit-learn."""
