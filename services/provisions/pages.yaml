provision_passages:
  sql: >
    SELECT item_id, name, clause_id, citation, text, answer, probability, array_to_string(words, ', ') AS words
    FROM provisions WHERE dataset = $dataset AND provision = $provision
  order: probability DESC, name, clause_id
