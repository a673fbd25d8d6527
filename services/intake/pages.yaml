intake:
  sql: SELECT source, outcome, detail FROM intake WHERE dataset = $dataset
  order: outcome = 'read', outcome = 'note', source, detail
all_items: {sql: FROM items WHERE dataset = $dataset, order: item_id}
given_items: {sql: FROM given_rows, order: item_id}
item_notes: >
  SELECT detail FROM intake JOIN items USING (dataset)
  WHERE dataset = $dataset AND item_id = $item AND source = name AND outcome = 'note' ORDER BY detail NOT LIKE 'Not read%', detail
