"""Clusters in words and pictures: traits, names, if-then descriptions, typical members and a map."""
