"""Order consolidation: a market in which orders are the records and loads are the clusters."""
