amendments:
  about: Each amendment, restatement and later version, with the document that it changes. A doubtful one may have a row for each candidate.
  sql: >
    SELECT links.*, own.name, other.name AS amends FROM store.amendments AS links
    JOIN store.items AS own ON own.dataset = links.dataset AND own.item_id = links.item_id
    JOIN store.items AS other ON other.dataset = links.dataset AND other.item_id = links.amends_id
  columns:
    item_id: The later document.
    name: Its name.
    amends_id: The document that it changes; for a restatement or a version, its predecessor.
    amends: That document's name.
    kind: amendment (it changes parts), restatement (it says that it replaces the whole), or version (a later text between the same parties).
    applied: False for a doubtful link, which changes nothing.
    reason: Why they are linked, or why that is doubtful.
    corrected: True when a person made the link.
