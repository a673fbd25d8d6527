graphs:
  about: Each dataset's final decision graph.
  sql: FROM store.graphs WHERE fold = 0
  columns:
    target: The column that it predicts; empty if it explains the clusters.
    graph: The graph, in the JSON that `kinfold export graph` writes.
