clauses:
  about: One row for each clause of each document. Titles, preambles and signatures are rows too.
  sql: >
    SELECT dataset, item_id, name, item_id * 1000000 + position AS clause_id, position, item_id * 1000000 + parent AS parent_id,
      depth, role, number, heading, text, clause_type, coalesce(other_types, []) AS other_types, page
    FROM store.items JOIN store.clauses USING (dataset, content_id) JOIN store.wordings USING (dataset, wording_id)
    LEFT JOIN store.clause_types USING (dataset, content_id, position)
  columns:
    item_id: The document.
    name: The document's name.
    clause_id: The clause.
    position: Its place in the document, from 0.
    parent_id: The clause that it is a part of.
    depth: How many clauses it is nested in.
    role: title, preamble, body or signature.
    number: Its number as the document shows it.
    heading: Its heading.
    text: Its own wording, without its number, heading and sub-clauses.
    clause_type: What it is mainly about, such as governing_law; empty when nothing shows that.
    other_types: What else it deals with.
    page: The page on which it starts, where the format has pages.

mentions:
  about: Each concept, place, sum, date, duration and percentage in a clause or in a free-text cell.
  sql: >
    SELECT dataset, item_id, clause_id, column_name, concept, text, attribute, start_char, end_char,
      CASE WHEN unit = chr(36) THEN coalesce(dollar, 'USD') ELSE unit END AS unit,
      CASE WHEN month_first IS NULL OR day_first THEN value WHEN NOT day_first THEN month_first END AS value
    FROM (
      SELECT dataset, item_id, item_id * 1000000 + position AS clause_id, NULL AS column_name, wording_id
      FROM store.items JOIN store.clauses USING (dataset, content_id)
      UNION ALL SELECT dataset, item_id, NULL, name, wording_id FROM store.text_cells
    ) JOIN store.described USING (dataset, item_id) JOIN store.mentions USING (dataset, wording_id)
  columns:
    item_id: The document or record.
    clause_id: The clause, in a document.
    column_name: The column, in a table.
    concept: A concept of the ontology, or money, date, duration, percentage, place or redacted.
    text: The words as written.
    value: A plain decimal, an ISO date or a place's usual name; empty where it is redacted, left blank, or a date that could be read both ways.
    unit: An ISO 4217 currency, %, or hour, day, business day, week, month or year.
    attribute: "What the value is of, such as `royalty: rate`."
    start_char: Where the words start in the text, from 0.
    end_char: Where they end.

facts:
  about: Who must, may or may not do what, in a clause or in a free-text cell. A sub-clause is read with its lead-in.
  sql: >
    SELECT dataset, item_id, item_id * 1000000 + position AS clause_id, column_name, subject, relation, object, modality, negated
    FROM (
      SELECT dataset, item_id, position, NULL AS column_name, wording_id
      FROM store.items JOIN store.clauses USING (dataset, content_id)
      UNION ALL SELECT dataset, item_id, NULL, name, wording_id FROM store.text_cells
    ) AS passage JOIN store.facts AS fact USING (dataset, wording_id)
    WHERE NOT EXISTS (
      FROM store.inherited_facts AS other
      WHERE other.dataset = passage.dataset AND other.item_id = passage.item_id AND other.position = passage.position
        AND other.relation = fact.relation AND other.negated = fact.negated AND other.subject IS NOT DISTINCT FROM fact.subject
        AND other.object IS NOT DISTINCT FROM fact.object AND other.modality IS NOT DISTINCT FROM fact.modality
    )
    UNION ALL SELECT dataset, item_id, item_id * 1000000 + position, NULL, subject, relation, object, modality, negated
    FROM store.inherited_facts WHERE NOT withdrawn
  columns:
    item_id: The document or record.
    clause_id: The clause, in a document.
    column_name: The column, in a table.
    subject: Who acts, as a concept, a pronoun or a name; empty when the text does not say.
    relation: A relation of the ontology, such as assign.
    object: The concept acted on; empty when it is none that the relation takes.
    modality: must, may, should or need; empty for a plain statement.
    negated: True for "shall not", "neither party may" and the like. With need, it means that there is no duty.

key_terms:
  about: Each document's title, parties, dates, periods, governing law and sums, as they are in force. A term has one row, and each party its own.
  sql: >
    SELECT *, coalesce(source_id, item_id) * 1000000 + position AS clause_id, CASE WHEN length(value) = 10 THEN try_cast(value AS DATE) END AS date
    FROM (
      SELECT * REPLACE (
        CASE WHEN renewal IS NULL THEN value WHEN renewal >= current_date
          THEN CAST(CAST(renewal - to_months(notice_months) - to_days(notice_days) AS DATE) AS VARCHAR) END AS value,
        CASE WHEN renewal < current_date THEN 'not_found' ELSE status END AS status
      ) FROM (
        SELECT *, renews_on + period * (passed + CAST(renews_on + period * passed < current_date AS INTEGER)) AS renewal FROM (
          SELECT *, to_months(renewal_months) + to_days(renewal_days) AS period,
            CAST(greatest(0, CASE WHEN renewal_months > 0 THEN datediff('month', renews_on, current_date) // renewal_months
              WHEN renewal_days > 0 THEN datediff('day', renews_on, current_date) // renewal_days ELSE 0 END) AS INTEGER) AS passed
          FROM (
            SELECT own.* FROM store.key_terms AS own ANTI JOIN store.amended_terms USING (dataset, item_id, term)
            UNION ALL BY NAME SELECT * FROM store.amended_terms
            JOIN (SELECT dataset, item_id AS source_id, name AS amended_by FROM store.items) USING (dataset, source_id)
          )
        )
      )
    ) JOIN store.items USING (dataset, item_id)
  columns:
    item_id: The document.
    name: The document's name.
    term: >-
      title, party, agreement_date, last_updated, effective_date, expiry_date, term, renewal, renews_automatically, notice_period, next_renewal,
      notice_deadline, governing_law, liability_cap, capped_party, cap_carve_outs, termination_right, termination_notice,
      assignment_consent, assignment_binds, assignment_exceptions, confidentiality_binds or confidentiality_period; for insurance also premium, excess and cover.
    value: The term as text. Dates are ISO; next_renewal and notice_deadline are as of the day of the query. A liability_cap that starts with "no ceiling" limits liability but not its amount.
    status: stated, derived from other terms, redacted, not_found, or amended in a way that could not be applied.
    clause_id: The clause that says so, which is in the later document if there is an amended_by.
    role: What the document calls a party, such as Licensee.
    date: The value, if it is a whole date.
    number: The value's number, if it is a plain sum or duration. A qualified one, such as 3 USD per kilogram, has none.
    unit: The number's currency or unit of time.
    corrected: True when a person entered the value.
    amended_by: The name of the amendment or restatement that last changed the term.
    amending_text: The passage that changed it.
    original_value: For a term that was changed, the value in the document itself.

descriptors:
  about: The terms by which items are clustered and from which rules are made.
  sql: FROM store.descriptors JOIN store.items USING (dataset, item_id)
  columns:
    item_id: The document, record or basket.
    name: Its name.
    kind: title (a word of it), concept, clause (a clause type), fact, key_term, provision, word, or item (of a basket).
    term: The term in words.
    weight: 1, plus the natural logarithm of how often a concept, fact or word occurs.

ontology:
  about: The entries of the ontology that the dataset was described with.
  sql: FROM store.ontology_entries
  columns:
    kind: concept, place, relation, clause_type, key_term or provision.
    name: The name under which the other views show it.
    label: The name in words.
    parent: The concept or clause type that it is a kind of.
    phrases: The words that stand for it; for a clause type, its headings.
    important: True for a clause type whose absence or change matters most.
