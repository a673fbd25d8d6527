amendments:
  sql: >
    SELECT *, CASE WHEN corrected THEN 'corrected' WHEN applied THEN 'applied' ELSE 'doubtful' END AS status
    FROM amendments WHERE dataset = $dataset
  order: applied, amends, name
item_amendments:
  sql: FROM amendments WHERE dataset = $dataset AND $item IN (item_id, amends_id)
  order: item_id <> $item, applied, name, amends
