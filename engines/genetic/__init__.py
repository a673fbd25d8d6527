"""Clustering by evolution, for a given number of clusters."""

from .estimator import GeneticClustering

__all__ = ["GeneticClustering"]
