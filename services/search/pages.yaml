searched_clusters: >
  SELECT cluster_id, name FROM clusters
  WHERE dataset = $dataset AND cluster_id IN (SELECT cluster_id FROM assignments WHERE dataset = $dataset) ORDER BY name
