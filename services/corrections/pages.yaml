edits: {sql: FROM given_rows, order: edit DESC}
