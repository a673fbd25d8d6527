"""Clustering as a market: records and clusters are agents that trade until none can gain."""
