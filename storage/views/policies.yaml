policy_terms:
  about: Each benefit, limit, excess, exclusion and fee of a motor policy, with what it is for.
  sql: SELECT *, item_id * 1000000 + position AS clause_id FROM store.policy_terms JOIN store.items USING (dataset, item_id)
  columns:
    item_id: The policy.
    name: The policy's name.
    kind: benefit, limit, excess, exclusion or fee.
    subject: What it is for, such as windscreen or racing. Where the ontology has no name for it, the words of its row or heading.
    number: The sum, or the number of days; empty where there is none, or where it is one part of a formula.
    unit: An ISO 4217 currency, or day.
    basis: What the sum is counted by, such as per person or a day.
    plan: The level of cover, where a table has a column for each.
    section: The heading that it stands under.
    text: The words, after those that open their list. Conditions are only here.
    clause_id: The clause that says so.
