templates:
  about: One row for each template. `kinfold export` and `kinfold draft` take its id or its name.
  sql: |
    SELECT t.dataset, t.template_id, coalesce(c.name, t.name) AS name, t.source, t.documents,
      CASE WHEN t.source = 'standard' THEN t.name END AS standard,
      CASE WHEN c.kind = 'form' THEN c.parent_id ELSE c.cluster_id END AS cluster_id,
      CASE WHEN c.kind = 'form' THEN c.cluster_id END AS form_id
    FROM store.templates t LEFT JOIN store.clusters c ON c.dataset = t.dataset AND c.cluster_id = t.template_id
  columns:
    template_id: &template_id The template. A form's or a cluster's has that form's or cluster's id.
    name: The name of its form or cluster, or else of its file.
    source: form (learned from shared wording), standard (your own file) or cluster (usual clause types).
    standard: Your file that gives the wording.
    documents: How many documents it was built from.
    cluster_id: &cluster_id The cluster.
    form_id: &form_id The form; empty for a cluster's own template.

template_clauses:
  about: The clauses of each template, in their usual order.
  sql: |
    SELECT k.*, t.cluster_id, t.form_id
    FROM store.template_clauses k JOIN templates t USING (dataset, template_id)
    WHERE k.role <> 'dropped' ORDER BY dataset, template_id, position
  columns:
    template_id: *template_id
    cluster_id: *cluster_id
    form_id: *form_id
    position: &position The clause's place in its template, from 0.
    clause_key: Names the clause in edits, and lasts through reruns.
    role: key (nearly every copy has it), optional, or anomalous (few have it).
    share: The share of the template's documents that have the clause.
    copies: How many have it.
    number: Its usual number.
    heading: Its usual heading.
    text: Its usual wording, with each slot's name in square brackets.
    clause_type: In a cluster's template, the type that this wording is typical of.

template_slots:
  about: The places where a template's copies differ, one row for each place.
  sql: |
    SELECT dataset, template_id, cluster_id, form_id, position, s.name AS slot, s.type, s.example, nullif(s.usual, '') AS usual
    FROM (
      SELECT dataset, template_id, position,
        unnest(from_json(slots, '[{"name": "VARCHAR", "type": "VARCHAR", "example": "VARCHAR", "usual": "VARCHAR"}]')) AS s
      FROM store.template_clauses WHERE role <> 'dropped'
    ) JOIN templates USING (dataset, template_id) WHERE s.name <> 'Signatures'
  columns:
    template_id: *template_id
    cluster_id: *cluster_id
    form_id: *form_id
    position: *position
    slot: The slot's name. Places with one name take one value.
    type: party, place, address, name, date, code, money, duration, percentage, number or text.
    example: What one copy has there.
    usual: For a figure, the range of the copies that are no outliers.

template_alternatives:
  about: Other wordings of a template's clauses that are too common to be anomalies.
  sql: |
    SELECT dataset, template_id, cluster_id, form_id, position, a.text, a.share
    FROM (
      SELECT dataset, template_id, position, unnest(from_json(alternatives, '[{"text": "VARCHAR", "share": "DOUBLE"}]')) AS a
      FROM store.template_clauses WHERE role <> 'dropped'
    ) JOIN templates USING (dataset, template_id)
  columns:
    template_id: *template_id
    cluster_id: *cluster_id
    form_id: *form_id
    position: *position
    text: The wording.
    share: The share of the template's documents that use it.

all_deviations:
  about: Every deviation, with those that someone has accepted.
  sql: |
    SELECT d.* EXCLUDE (position), i.name, other.name AS against, a.cluster_id, a.form_id, nullif(d.position, -1) AS position,
      CASE WHEN d.kind <> 'missing' THEN d.item_id * 1000000 + d.position END AS clause_id,
      ok.deviation_id IS NOT NULL AS accepted
    FROM store.deviations d
    JOIN store.items i USING (dataset, item_id)
    JOIN store.assignments a USING (dataset, item_id)
    LEFT JOIN store.items other ON other.dataset = d.dataset AND other.item_id = d.against_id
    LEFT JOIN store.accepted_deviations ok USING (dataset, deviation_id)
  columns:
    <<: &deviation
      deviation_id: Names the deviation when it is accepted, and lasts while the document's wording does.
      item_id: The document.
      name: The document's name.
      cluster_id: The document's cluster.
      form_id: The document's form; empty if it has none.
      template_id: *template_id
      kind: What happened to the clause. It is missing, added or changed.
      severity: high, medium or low.
      risk: 100 to 900 for high, 10 to 90 for medium and 1 to 9 for low, by what is at stake.
      heading: The clause's heading; without a form, its type or key term.
      reason: What differs and why it matters.
      text: The document's wording; empty for a missing clause.
      template_text: The template's wording; empty for an added clause, and for a document without a form.
      redline: A JSON array of [change, text] pairs, where change is same, removed or added.
      clause_id: The document's clause.
      position: The clause's place in the document; for a missing one, that of the clause that it would follow.
      clause_key: The template's clause.
      issue: What its clause is about, such as Liability or Payment.
      against: The one document that it was compared with; empty for a template or its peers.
    accepted: Whether someone has accepted it.

review_findings:
  about: >
    All that is left to review, in the order to read it. The findings that lead come first, by document, and then the rest.
  sql: |
    FROM (
      SELECT *, 'deviation' AS source FROM all_deviations WHERE NOT accepted
      UNION ALL BY NAME SELECT dataset, deviation_id, item_id, name, cluster_id, form_id, 'playbook' AS source, 'playbook' AS kind,
        CASE outcome WHEN 'fail' THEN severity ELSE 'low' END AS severity, rule AS heading, 'Playbook: ' || rule AS issue,
        (CASE WHEN outcome <> 'fail' THEN 1 WHEN severity = 'high' THEN 100 WHEN severity = 'medium' THEN 10 ELSE 1 END
          * CASE WHEN text IS NULL THEN 5 ELSE 9 END)::INTEGER AS risk,
        CASE outcome WHEN 'fail' THEN 'Fails “' ELSE 'May fail “' END || rule || '”. ' || reason || coalesce(' See ' || citation || '.', '') AS reason,
        text, wording AS template_text, '[]' AS redline, clause_id, (clause_id % 1000000)::INTEGER AS position
      FROM store.playbook_results JOIN store.playbook_rules USING (dataset, rule_number)
      JOIN store.items USING (dataset, item_id) LEFT JOIN store.assignments USING (dataset, item_id)
      ANTI JOIN store.accepted_deviations USING (dataset, deviation_id) WHERE outcome <> 'pass'
    ) LEFT JOIN store.queue_order USING (dataset, deviation_id) ORDER BY dataset, rank
  columns:
    rank: Its place in the queue, from 1.
    leads: Whether it is one of its document's five gravest findings, and nearly as grave as the first or of risk 450 or more.
    document_risk: Its document's risk, as in review_queue.
    source: deviation, or playbook for a rule that the document fails or may fail. Its template_text is the preferred wording.
    <<: *deviation

deviations:
  about: Where documents depart from their template, their predecessor or their peers, in the queue's order. Accepted ones are left out.
  sql: FROM review_findings WHERE source = 'deviation' ORDER BY dataset, rank
  columns:
    <<: *deviation
    rank: Its place in the queue, from 1.

review_queue:
  about: The documents that have findings, riskiest first.
  sql: |
    SELECT dataset, item_id, name, max(cluster_id) AS cluster_id, max(form_id) AS form_id,
      arg_min(template_id, rank) AS template_id, max(document_risk) AS risk,
      count(*) FILTER (severity = 'high') AS high, count(*) FILTER (severity = 'medium') AS medium,
      count(*) FILTER (severity = 'low') AS low, arg_min(reason, rank) AS reason, arg_min(issue, rank) AS issue
    FROM review_findings GROUP BY dataset, item_id, name ORDER BY dataset, 7 DESC, name
  columns:
    item_id: The document.
    name: The document's name.
    cluster_id: The document's cluster.
    form_id: The document's form; empty if it has none.
    template_id: *template_id
    risk: That of its gravest finding, a tenth of the next, and so on. A change that an earlier copy also makes counts half.
    high: Its findings of high severity.
    medium: Those of medium severity.
    low: Those of low severity.
    reason: The reason of its gravest finding.
    issue: What that finding is about.

review_issues:
  about: The issues that have findings of high or medium severity, gravest first.
  sql: |
    SELECT dataset, issue, count(DISTINCT item_id) AS documents, count(*) FILTER (severity = 'high') AS high,
      count(*) FILTER (severity = 'medium') AS medium, max(risk) AS risk,
      first(name ORDER BY risk DESC, rank) AS name, first(reason ORDER BY risk DESC, rank) AS reason
    FROM review_findings WHERE severity <> 'low' GROUP BY dataset, issue ORDER BY dataset, 6 DESC, issue
  columns:
    issue: What the findings are about.
    documents: How many documents have one.
    high: Those of high severity.
    medium: Those of medium severity.
    risk: That of the gravest.
    name: The document of the gravest.
    reason: Its reason.

typical_records:
  about: For a table, each cluster's typical record, one row a field.
  sql: SELECT t.*, i.name FROM store.typical_fields t JOIN store.items i USING (dataset, item_id) ORDER BY dataset, cluster_id, t.rowid
  columns:
    cluster_id: *cluster_id
    field: The column.
    value: The cluster's median, or its commonest value.
    low: For a number or a date, a tenth of the cluster lies below this.
    high: For a number or a date, a tenth of the cluster lies above this.
    share: For a category, the share of the cluster that has the value.
    item_id: The real record that is nearest to the typical one.
    name: That record's name.

outlying_records:
  about: For a table, the records that stand out from their cluster, furthest first. One row for each field that makes it so.
  sql: |
    SELECT o.*, i.name, a.cluster_id
    FROM store.outlying_fields o JOIN store.items i USING (dataset, item_id) JOIN store.assignments a USING (dataset, item_id)
    ORDER BY dataset, sum(score) OVER (PARTITION BY dataset, item_id) DESC, item_id, score DESC, field
  columns:
    item_id: The record.
    name: The record's name.
    cluster_id: Its cluster.
    field: The column.
    value: The record's value.
    usual: The cluster's median, or its commonest value.
    score: How far out it is; 1 is just out of the ordinary.
    reason: The same in words.
