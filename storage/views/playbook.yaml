playbook_results:
  about: One row for each rule of the playbook and each document that it covers.
  sql: >
    SELECT *, ok.deviation_id IS NOT NULL AS accepted
    FROM store.playbook_results JOIN store.playbook_rules USING (dataset, rule_number) JOIN store.items USING (dataset, item_id)
    LEFT JOIN store.accepted_deviations ok USING (dataset, deviation_id)
  columns:
    item_id: The document.
    name: The document's name.
    rule: The rule as the playbook words it.
    outcome: pass, fail, or unknown where the document's term is hidden or was not found, or its provision is in doubt.
    citation: Where the deciding passage is; empty where the outcome rests on something's absence.
    reason: What was found.
    severity: high, medium or low, as the playbook says.
    text: The deciding passage.
    clause_id: Its clause.
    wording: The wording that the playbook prefers.
    rule_number: The rule's place in the playbook, from 1.
    deviation_id: Names a failure or an unknown when it is accepted; empty for a pass.
    accepted: Whether someone has accepted it. It is then left out of the review queue and of alerts.
