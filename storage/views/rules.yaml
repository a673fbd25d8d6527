rules:
  about: The if-then rules found, best first. Read those whose category is relevant.
  sql: >
    SELECT * REPLACE ([consequent] AS consequent)
    FROM store.rules JOIN store.rule_verdicts USING (dataset, rule_id) ORDER BY dataset, rank
  columns:
    rule_id: A hash of the rule's two sides, so the same in every run.
    antecedent: The conditions.
    consequent: What they lead to.
    sentence: The rule in words, with its counts.
    category: relevant, medium or irrelevant.
    reason: Why it is in that category.
    rank: Its place in reading order, from 1.
    count: The items that meet both sides.
    covered: The items that meet the conditions and whose consequent is known.
    support: count, as a share of the items whose consequent is known.
    confidence: count / covered.
    confidence_low: The lower end of the confidence's 95% interval (Wilson's), with each group counted once.
    confidence_high: The upper end of that interval.
    lift: confidence / base_rate. 1 means no association.
    leverage: support, less what it would be if the sides were independent.
    conviction: (1 - base_rate) / (1 - confidence); infinite when the rule always holds.
    p_value: fisher, multiplied by the number of rules searched; at most 1.
    fisher: The one-sided p-value of Fisher's exact test, on one item from each group.
    standing: sound, slight (real but tiny), definition (as a city gives its country) or chance.
    finding: The rule_id of the stronger rule that this one repeats, or its own.
    level: Its ELECTRE TRI category, from 0 below the first profile. Only sound rules have one.
    net_flow: How far it outranks the other sound rules, less how far they outrank it; from -1 to 1.
    pareto: Whether it leads a finding that no other beats on every weighted measure.
    coverage: covered, as a share of the items whose consequent is known.
    base_rate: The share of those items that have the consequent.
    recall: The share of the items with the consequent that meet the conditions; the support within its class.
    added_value: confidence - base_rate.
    certainty: added_value / (1 - base_rate).
    jaccard: count, as a share of the items that meet either side.
    cosine: The geometric mean of confidence and recall.
    kulczynski: The mean of confidence and recall.
    all_confidence: The lower of confidence and recall.
    zhang: Zhang's measure, from -1 to 1.
    odds_ratio: The odds of the consequent with the conditions, over its odds without.
    yules_q: (odds_ratio - 1) / (odds_ratio + 1).
    phi: The correlation of the two sides.
    j_measure: The information that the conditions give about the consequent, in bits an item.

rule_conditions:
  about: The conditions and the consequent of each rule, as data.
  sql: >
    FROM (
      SELECT dataset, rule_id, 'antecedent' AS side, unnest(condition_ids) AS condition_id FROM store.rules
      UNION ALL SELECT dataset, rule_id, 'consequent', consequent_id FROM store.rules
    ) JOIN store.rule_conditions USING (dataset, condition_id)
  columns:
    rule_id: The rule.
    side: antecedent or consequent.
    text: The condition in words.
    column_name: The column tested or, for has, the kind of term.
    operator: equals, weekday, month or has (see value); exactly (see low); or between (see low and high).
    value: The category, yes or no, weekday, month or term.
    low: The number, or the lowest number in the range; empty when there is no lower bound.
    high: The range holds numbers below this; empty when there is no upper bound.

rule_searches:
  about: How far the search went, for each length of rule.
  sql: FROM store.rule_searches
  columns:
    conditions: The number of conditions.
    support: The least support searched; with a target or chosen columns, within the class, for the largest class.
    min_count: The same as a number of items.
    searched: The number of rules that could have come out, which p_value allows for.
    cut_short: Whether there were so many promising rules that only the best were kept.
    witnesses: The items that count as separate evidence, one from each group.

rule_criteria:
  about: The preferences that the rules were sorted by, with the defaults that came from the data.
  sql: SELECT * REPLACE (CAST(profiles AS DOUBLE[]) AS profiles) FROM store.rule_criteria
  columns:
    measure: A column of the rules view.
    weight: Its weight.
    indifference: The shortfall that does not matter.
    preference: The shortfall at which it counts wholly against a rule.
    veto: The shortfall that nothing makes up for; empty when there is none.
    profiles: Its value at each boundary between categories, worst first.
