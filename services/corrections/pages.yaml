edits: {sql: SELECT * EXCLUDE (dataset) FROM edits WHERE dataset = $dataset, order: "status = 'applied', edit_id DESC"}
