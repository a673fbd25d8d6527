provision_candidates:
  about: The best 20 passages of each document for each provision, down to a probability of 0.01.
  sql: >
    SELECT *, coalesce(source_id, item_id) * 1000000 + position AS clause_id, answer_probability < 0.75 OR unsure AS doubtful,
      list_select(regexp_extract_all(text, '[\p{L}\p{N}]+'), coalesce(deciding, [])) AS words
    FROM (
      SELECT found.dataset, found.item_id, items.name, found.provision, answer, position, sentence, citation, stands, deciding, false AS unsure,
        round(CAST(probability AS DOUBLE), 4) AS probability, round(CAST(answer_probability AS DOUBLE), 4) AS answer_probability,
        concat_ws(' ', substr(lead_in.text, lead_in_start + 1), substr(own.text, start_char + 1, end_char - start_char)) AS text
      FROM store.provision_candidates AS found
      JOIN store.items AS items ON items.dataset = found.dataset AND items.item_id = found.item_id
      JOIN store.wordings AS own ON own.dataset = found.dataset AND own.wording_id = found.wording_id
      LEFT JOIN store.wordings AS lead_in ON lead_in.dataset = found.dataset AND lead_in.wording_id = found.lead_in_id
      LEFT JOIN store.taught_provisions AS lesson ON lesson.dataset = found.dataset AND lesson.provision = found.provision
      LEFT JOIN store.amended_items AS amended ON amended.dataset = found.dataset AND amended.item_id = found.item_id
      WHERE found.taught = (lesson.provision IS NOT NULL) AND amended.is_changed IS NOT TRUE
      UNION ALL BY NAME SELECT found.* REPLACE (
        round(CAST(probability AS DOUBLE), 4) AS probability, round(CAST(answer_probability AS DOUBLE), 4) AS answer_probability
      ), items.name, later.name AS amended_by
      FROM store.amended_provisions AS found
      JOIN store.items AS items ON items.dataset = found.dataset AND items.item_id = found.item_id
      LEFT JOIN store.items AS later ON later.dataset = found.dataset AND later.item_id = found.source_id
    )
  columns:
    <<: &passage
      item_id: The document.
      name: The document's name.
      provision: A shipped provision, such as non_compete, or one that was taught.
      answer: yes, or no where the passage says the opposite.
      probability: That a lawyer would mark this very passage for this answer.
      clause_id: The clause that it is in; if there is an amended_by, that document's clause.
      citation: Where it is, such as "Section 12.3(a), page 14".
      text: The sentence. An item of a list comes after its lead-in.
      sentence: Which sentence of its clause it is, from 1.
      words: The words that weighed most, in a passage that Kinfold stands by.
      answer_probability: That this is the document's answer, by this passage or another.
      doubtful: True when answer_probability is under 0.75, or an amendment's change to the clause could not be made. A person should read the passage.
      amended_by: The name of the amendment or restatement that last changed this passage.
      amending_text: The passage that changed it.
      original_answer: For an amended document, its answer before any change.
    stands: True when Kinfold stands by it, so that it is in the view provisions too.

provisions:
  about: What each document says, as it is in force. One row for each passage that Kinfold stands by; a document has one answer for a provision, or none.
  sql: FROM provision_candidates WHERE stands
  columns: *passage
