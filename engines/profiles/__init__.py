"""Cluster profiles: traits, names, if-then descriptions, typical members and a map."""
