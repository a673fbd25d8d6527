sorted_rules: {sql: FROM given_rows, order: rank}
rule: FROM rules WHERE dataset = $dataset AND rule_id = $rule
