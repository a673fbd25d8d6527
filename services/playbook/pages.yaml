playbook_rules:
  sql: |
    SELECT rule_number, rule, severity, understood, covers, count(*) FILTER (outcome = 'pass') AS pass,
      count(*) FILTER (outcome = 'fail') AS fail, count(*) FILTER (outcome = 'unknown') AS "unknown"
    FROM store.playbook_rules LEFT JOIN store.playbook_results USING (dataset, rule_number)
    WHERE dataset = $dataset GROUP BY ALL
  order: rule_number
playbook_results:
  sql: SELECT * EXCLUDE (dataset) FROM playbook_results WHERE dataset = $dataset
  order: list_position(['fail', 'unknown', 'pass'], outcome), list_position(['high', 'medium', 'low'], severity), name, rule_number
