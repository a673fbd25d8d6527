titles: >
  SELECT item_id, name, title FROM items
  LEFT JOIN (SELECT item_id, min(value) AS title FROM store.key_terms WHERE term = 'title' GROUP BY 1) USING (item_id)
  WHERE dataset = $dataset
item_descriptor:
  sql: SELECT kind, term, weight FROM descriptors WHERE dataset = $dataset AND item_id = $item
  order: kind, weight DESC, term
item_key_terms:
  sql: >
    FROM key_terms JOIN (
      SELECT term, min(rowid) AS place FROM store.key_terms WHERE dataset = $dataset AND item_id = $item GROUP BY term
    ) USING (term) WHERE dataset = $dataset AND item_id = $item
  order: place, clause_id, value
item_policy_terms:
  sql: FROM policy_terms WHERE dataset = $dataset AND item_id = $item
  order: kind, subject, clause_id, plan, number
# These two find their row numbers first, which spares DuckDB from unpacking the text of every other row.
item_clauses:
  sql: >
    WITH own AS MATERIALIZED (
      FROM store.items JOIN store.clauses USING (dataset, content_id)
      WHERE dataset = $dataset AND item_id = $item AND position BETWEEN $first AND $last
    ), texts AS MATERIALIZED (
      SELECT wording_id, heading, text FROM store.wordings
      WHERE rowid IN (SELECT rowid FROM store.wordings SEMI JOIN own USING (dataset, wording_id))
    )
    SELECT own.*, item_id * 1000000 + position AS clause_id, heading, text, clause_type FROM own
    JOIN texts USING (wording_id)
    LEFT JOIN store.clause_types USING (dataset, content_id, position)
  order: position
item_mentions:
  sql: >
    WITH own AS MATERIALIZED (
      SELECT dataset, wording_id FROM store.items JOIN store.clauses USING (dataset, content_id)
      WHERE dataset = $dataset AND item_id = $item AND position BETWEEN $first AND $last
    )
    SELECT wording_id, concept, value, unit, start_char, end_char FROM store.mentions
    WHERE rowid IN (SELECT rowid FROM store.mentions SEMI JOIN own USING (dataset, wording_id))
  order: wording_id, value IS NULL, start_char
item_facts: >
  SELECT subject, modality, negated, relation, object, min(clause_id) AS clause_id FROM facts
  WHERE dataset = $dataset AND item_id = $item AND subject IS NOT NULL AND object IS NOT NULL
  GROUP BY subject, modality, negated, relation, object ORDER BY modality IS NULL, count(*) DESC, min(clause_id), relation LIMIT $most
key_term_names: SELECT term FROM store.key_terms WHERE dataset = $dataset GROUP BY term ORDER BY min(rowid)
renewals:
  sql: >
    SELECT item_id, name, min(date) FILTER (term = 'notice_deadline') AS notice_deadline,
      min(date) FILTER (term = 'next_renewal') AS next_renewal, string_agg(value, '; ') FILTER (term = 'party') AS party
    FROM key_terms WHERE dataset = $dataset AND term IN ('notice_deadline', 'next_renewal', 'party')
    GROUP BY item_id, name HAVING next_renewal >= current_date
  order: coalesce(notice_deadline, next_renewal), name
  once: true
