"""Consolidating orders into truck loads, as a clustering problem."""
