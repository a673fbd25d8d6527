# The specialists in what the later stages found. Each is woken by its `cues`, and gives the first of its answers whose
# `shape` (see grammar/shapes.yaml) the question has. The texts are Jinja templates, whose names findings.py explains.
# An answer says how many of what it `finds` there are, with their `detail`, unless it `says` something else.

- name: clusters
  about: which items belong together
  cues: [cluster, form, similar, type, size, details]
  examples: "How many clusters are there? What is the largest cluster? Which clusters are there?
    {% for id in clusters[:1] %}Describe cluster {{ id }}.{% endfor %} {{ 'Which forms are there?' if of_documents }}"
  answers:
    - shape: open (?=any* name) (?=any* (cluster|form)) (cluster|form|belong|item|name|and)*
      finds: assignment
      says: "{% for r in rows[:5] %}{{ r.name }} is in cluster {{ r.cluster_id }}, {{ r.cluster }}{{ ', and has the form ' ~ r.form if r.form }}. {% endfor %}"
      sql: |
        SELECT a.name, a.cluster_id, c.name AS cluster, c.size, f.name AS form, a.strength, c.description
        FROM assignments a JOIN clusters c USING (dataset, cluster_id) LEFT JOIN clusters f ON f.cluster_id = a.form_id
        WHERE {{ items() }} ORDER BY 1
    - shape: open (details|size)? about:in_cluster size?
      finds: cluster
      says: "{% for r in rows %}{{ r.name }} has {{ plural(r.size, noun) }}. {{ r.description or '' }} {% endfor %}"
      sql: SELECT cluster_id, name, size, description FROM clusters WHERE {{ among('cluster_id', about[0].values) }} ORDER BY 1
    - shape: open limit:limit? (item|highest)* similar item? name
      finds: "other {{ noun }}"
      detail: " in the cluster of {{ names }}, the most central first"
      sql: |
        SELECT b.name, coalesce(a.form_id = b.form_id, false) AS same_form, b.strength
        FROM (FROM assignments WHERE {{ items() }}) a JOIN assignments b USING (dataset, cluster_id)
        WHERE b.item_id <> a.item_id ORDER BY 2 DESC, 3 DESC, 1
    - shape: open ((count|distinct)* type item|RANKED? (cluster|form)|(count|all|distinct|best)* (cluster|form) (size|EXTREME)? PLAIN*)
      finds: "{{ 'form' if 'form' in cues else 'cluster' }}"
      detail: "{{ ' with ' ~ noun ~ 's' ~ where if where }}"
      says: "{% if is_ranked and not limit %}The {{ 'most' if direction == 'DESC' else 'fewest' }} {{ noun }}s{{ where }},
        {{ row.matching }}, are in {{ listed(rows | selectattr('matching', 'eq', row.matching) | map(attribute='name') | list) }}.{% endif %}"
      sql: |
        SELECT cluster_id, name, matching, size, description FROM clusters JOIN (
          SELECT {{ 'form_id' if 'form' in cues else 'cluster_id' }} AS cluster_id, count(*) AS matching
          FROM assignments WHERE {{ items() }} GROUP BY 1
        ) USING (cluster_id) ORDER BY matching {{ direction }}, cluster_id

- name: templates
  about: the standard wording of each form and cluster
  only: documents
  cues: [template]
  examples: "Which templates are there? {% for label in clause_labels %}What is our standard {{ label }} wording? {% endfor %}"
  answers:
    - shape: open (count|all)? template
      finds: template
      sql: SELECT template_id, name, source, documents FROM templates WHERE dataset = $dataset ORDER BY 4 DESC, 1
    # A form's clause has no type, so it is found by its heading: one that matches, or mostly stands over that type.
    - shape: open template (about:clause_type|about:field clause|clause about:field)? PLAIN*
      finds: "standard {{ about[0].label ~ ' ' if about }}wording"
      detail: "{{ ' for the documents' ~ where if where }}{{ ', the most used first' if about }}"
      passages: "{{ 5 if about else 1000 }}"
      sql: |
        SELECT 'template ' || name, format('in {} of {} documents', copies, documents), coalesce(heading, ''), text
        FROM template_clauses JOIN templates USING (dataset, template_id)
        WHERE role <> 'anomalous' AND text <> ''
          AND template_id IN (SELECT coalesce(form_id, cluster_id) FROM assignments WHERE {{ items() }})
        {% for one in about %}  AND (regexp_matches(heading, {{ bind(one.pattern) }}) OR {{ among('clause_type', one.values) }}
            OR source <> 'cluster' AND heading IN (SELECT heading FROM clauses WHERE dataset = $dataset AND heading <> ''
              GROUP BY 1 HAVING avg((({{ among('clause_type', one.values) }}) IS TRUE)::INTEGER) > 0.5))
        {% endfor %}ORDER BY {{ "source = 'cluster', copies" if about else 'documents' }} DESC, template_id, position

- name: templates
  about: each cluster's typical record
  only: table
  cues: [template]
  examples: What is the typical record of each cluster?
  answers:
    - shape: open template item? about:field? (per|all)? (cluster|in_cluster)
      finds: typical value
      sql: |
        SELECT cluster_id, c.name AS cluster, field, value, low, high, share
        FROM typical_records JOIN clusters c USING (dataset, cluster_id)
        WHERE cluster_id IN (SELECT cluster_id FROM assignments WHERE {{ items() }})
        {% for one in about %}  AND field = {{ bind(one.column) }}
        {% endfor %}ORDER BY size DESC, cluster_id, field

- name: deviations
  about: where documents depart from their template or peers
  only: documents
  cues: [unusual, severity, missing, added, changed]
  examples: Which documents are the riskiest? Which deviations have high severity? Which documents have missing clauses?
    What is unusual in {{ name }}?
  answers:
    - shape: open (?!any* name) count? RANKED? (PLAIN|highest)* unusual template? PLAIN*
      finds: document
      detail: "{{ where }} with findings, the riskiest first"
      sql: SELECT name, high, medium, low, reason AS gravest FROM review_queue WHERE {{ items() }} ORDER BY risk DESC, name
    - shape: open (?=any* (unusual|severity|CHANGE clause|CHANGE name)) FINDING* about:(clause_type|field)? FINDING*
      finds: deviation
      detail: "{% for one in among_cues('high medium low') %}{{ ' or ' if not loop.first else ' of severity ' }}{{ one }}{% endfor %}{%
        for one in among_cues('missing added changed') %}{{ ' or ' if not loop.first else ' of the kind ' }}{{ one }}{% endfor %}{{
        ' about ' ~ about[0].label if about }}{{ ' in the documents' ~ where if where }}"
      sql: |
        SELECT name, severity, kind, heading, reason FROM deviations
        WHERE {{ items() }}
          AND {{ among('severity', among_cues('high medium low'), 'true') }}
          AND {{ among('kind', among_cues('missing added changed'), 'true') }}
        {% for one in about %}  AND (regexp_matches(heading, {{ bind(one.pattern) }}) OR clause_id IN (
            SELECT clause_id FROM clauses WHERE dataset = $dataset AND {{ among('clause_type', one.values) }}))
        {% endfor %}ORDER BY rank

- name: deviations
  about: the records that stand out from their cluster
  only: table
  cues: [unusual]
  examples: Which rows are outliers? What is unusual in row {{ name }}?
  answers:
    - shape: open (count|why)? RANKED? (PLAIN|highest)* unusual about:field? PLAIN*
      finds: outlying row
      detail: "{{ ' in ' ~ about[0].label if about }}{{ where }}, the furthest first"
      sql: |
        SELECT name, sum(score) AS score, string_agg(reason, ' ' ORDER BY score DESC, field) AS reason FROM outlying_records
        WHERE {{ items() }}{{ ' AND field = ' ~ bind(about[0].column) if about }} GROUP BY name ORDER BY 2 DESC, 1

- name: rules
  about: the if-then rules that hold in the data
  cues: [rule]
  examples: "What are the strongest rules? Which rules have the highest lift?
    {% for label in labels[:20] %}Which rules involve {{ label }}? {% endfor %}"
  answers:
    - shape: open (?=any* rule) OF_RULES* limit:limit? OF_RULES* about:(TERM (and? TERM)*)? OF_RULES*
      finds: "{{ 'sound' if about else 'relevant' }} rule"
      detail: "{{ ' about ' ~ listed(about | map(attribute='label') | list) if about }}, by {{ among_cues('confidence lift support')[0] | d('merit') }}"
      sql: |
        SELECT sentence AS rule, confidence, lift, category FROM rules
        WHERE dataset = $dataset AND {{ "standing = 'sound'" if about else "category = 'relevant'" }}
        {% for one in about %}  AND rule_id IN (SELECT rule_id FROM rule_conditions WHERE dataset = $dataset
            {{- ' AND column_name = ' ~ bind(one.column) if one.column }}
            {{- ' AND regexp_matches(text, ' ~ bind(one.pattern) ~ ')' if one.values or not one.column }})
        {% endfor %}ORDER BY {% for one in among_cues('confidence lift support') %}{{ one }} DESC, {% endfor %}rank

- name: models
  about: what the decision graph predicts, why, and how well
  cues: [drive, why, predicted, mistaken, accuracy, model, columns]
  examples: What drives {{ target or 'the clusters' }}? How accurate is the model? Which {{ noun }}s were misclassified?
    Why was {{ 'row ' if not of_documents }}{{ name }} classed that way?
  answers:
    - shape: open (?=any* name) (?=any* (why|predicted)) (why|predicted|item|name|target.field)* about:outcome? (item|name)*
      finds: prediction
      says: "{% for r in rows[:5] %}{{ r.name }} was classed as {{ r.predicted }}{{ ', and not as ' ~ about[0].label ~ ',' if about
        and r.predicted | lower != about[0].label | lower }} with a probability of {{ percent(100 * r.probability) }}{{
        ', but is ' ~ r.actual if r.actual not in (none, r.predicted) }}. The path: {{ r.path }} {{
        'That is by a graph trained without it. The published graph gives ' ~ r.published_class ~ '.' if r.fold }} {% endfor %}"
      sql: &predictions |
        SELECT name, actual, predicted, probability, path, fold, published_class FROM predictions
        WHERE {{ items() }}{{ ' AND actual <> predicted' if 'mistaken' in cues }} ORDER BY probability DESC, item_id
    - shape: open count? limit:limit? PLAIN* (mistaken|forecast item? predicted:outcome) PLAIN*
      finds: "{{ 'misclassified ' if 'mistaken' in cues }}{{ noun }}"
      detail: "{{ where }}, each by a graph trained without it if it was tested, the most probable first"
      sql: *predictions
    - shape: (open.what|open.!which.!who) (?=any* (accuracy|model)) (accuracy|model|count|details)* about:outcome? (accuracy|target)?
      finds: score
      says: "The decision graph has {{ plural(row.conditions | round | int, 'condition') }}. On held-out items it has
        {% for name in ('balanced_accuracy', 'sensitivity', 'specificity') if row[name] is not none %}{{ ', ' if not loop.first }}{{
        name | replace('_', ' ') }} {{ percent(100 * row[name]) }}{% endfor %}{% if row.class is not none %}, for “{{ row.class }}”, with
        {{ row.false_positives }} false positives and {{ row.false_negatives }} false negatives{% endif %}."
      sql: |
        SELECT model, conditions, balanced_accuracy, {{ 'class' if about else 'positive_class AS class' }}, sensitivity, specificity,
          true_positives, false_positives, false_negatives, true_negatives
        {% if about %}FROM model_classes JOIN (SELECT dataset, model, conditions, balanced_accuracy FROM models) USING (dataset, model)
        WHERE lower(class) = {{ bind(about[0].label | lower) }} AND{% else %}FROM models WHERE{% endif %} dataset = $dataset
        ORDER BY model <> 'decision graph', balanced_accuracy DESC
    - shape: open.!asks (?=any* (drive|predicted|why any* target|columns any* best)) OF_DRIVERS* limit:limit? OF_DRIVERS* about:target? OF_DRIVERS*
      finds: driver
      says: "To predict {{ target or 'the clusters' }}, the decision graph leans most on {{ listed(rows[:5] | map(attribute='attribute') | list) }}.
        What goes with an outcome need not cause it."
      sql: SELECT rank, attribute, importance, effect FROM drivers WHERE dataset = $dataset ORDER BY rank

- name: loads
  about: the trucks' loads, and the orders that fit none
  only: loads
  cues: [load, unplanned, load_cost, load_distance]
  examples: How many loads are there? Which orders are unplanned? Which loads are emptiest? Which load is order {{ name }} on?
  answers:
    - shape: open (count|why)? PLAIN* unplanned PLAIN*
      finds: unplanned order
      sql: SELECT name, reason FROM unplanned_orders WHERE {{ items() }} ORDER BY item_id
    - shape: open (how_much|all)* (sum|average)? (load_cost|load_distance) (sum|all)?
      finds: load total
      sql: |
        SELECT count(*) AS loads, sum(cost) AS cost, sum(distance_km) AS distance_km FROM loads
        WHERE dataset = $dataset HAVING count({{ 'cost' if 'load_cost' in cues else 'distance_km' }}) = count(*)
      says: >
        {% set name = 'cost' if 'load_cost' in cues else 'distance_km' %}{% if row %}Over {{ plural(row.loads, 'load') }}, the total
        {{ name }} is {{ shown(row[name]) }}, or {{ shown(row[name] / row.loads) }} a load.{% endif %}
    - shape: open (count|details|item)* load own:limit
      finds: order
      detail: " on load {{ own.words }}"
      sql: SELECT name, stop, place, arrival FROM load_orders WHERE dataset = $dataset AND {{ own.test('load_id') }} ORDER BY stop, item_id
    - shape: open count? limit:limit? LOAD_ORDER? load (LOAD_ORDER|adding item)? (own:(extent|limit) (item|fill))? (item|cond.!measured.!negated|and)*
      finds: load
      detail: "{{ ' where the ' ~ ('fill in percent' if 'fill' in cues else 'number of orders') ~ ' is ' ~ own.words if own }}{{ ' that carry an order' ~ where if where }}"
      sql: |
        SELECT load_id, truck, origin, route, orders, fill, distance_km, cost FROM loads
        WHERE dataset = $dataset{{ ' AND ' ~ own.test('100 * fill' if 'fill' in cues else 'orders') if own }}
          AND load_id IN (SELECT load_id FROM load_orders WHERE {{ items() }})
        ORDER BY {% for cue, order in {'cheapest': 'cost', 'dearest': 'cost DESC', 'fullest': 'fill DESC', 'emptiest': 'fill',
          'farthest': 'distance_km DESC', 'shortest': 'distance_km', 'adding': 'orders ' ~ direction}.items()
          if cue in cues %}{{ order }}, {% endfor %}load_id

- name: playbook
  about: the documents that fail a rule of the playbook
  only: documents
  cues: [playbook]
  examples: Which documents fail the playbook?
  answers:
    - shape: open count? PLAIN* playbook PLAIN*
      finds: playbook result
      sql: |
        SELECT name, list(rule ORDER BY rule) FILTER (outcome = 'fail' AND NOT accepted) AS failed,
          list(rule ORDER BY rule) FILTER (outcome = 'unknown') AS unknown
        FROM playbook_results WHERE {{ items() }} GROUP BY name ORDER BY failed IS NULL, unknown IS NULL, name
      says: >
        {% set failing = rows | selectattr('failed') | map(attribute='name') | list %}
        Of the {{ plural(total, 'document') }} checked{{ where }}, {{ 'at least ' if failing | length == rows | length < total }}{{ failing | length }}
        failed a rule of the playbook{{ ': ' ~ listed(failing, 20) if failing }}.
        {{ 'The table names the rules that could not be checked.' if rows | selectattr('unknown') | list }}

- name: runs
  about: when the chain ran, what changed and what was skipped
  cues: [run, skipped, changed, added, removed, stage]
  examples: What changed since the last run? When was the last run? Which files were skipped? Did the last run fail?
    Which stage was the slowest?
  answers:
    - shape: open (count|why)? item* skipped item? run?
      finds: skipped file
      sql: SELECT source, detail FROM intake WHERE dataset = $dataset AND outcome = 'skipped' ORDER BY 1
    - shape: open.!asks count? run? (item|cluster|form|rule)? (changed|added|removed) (or (added|removed))? (item|cluster|form|rule)? run?
      finds: change
      detail: " of that kind in the last run"
      sql: |
        SELECT run_id, kind, detail FROM changes
        WHERE run_id = (SELECT max(run_id) FROM runs WHERE dataset = $dataset AND status = 'completed')
          AND {{ among("split_part(kind, '_', 1)", among_cues('item cluster form rule'), 'true') }}
          AND {{ among("split_part(kind, '_', -1)", ['added', 'born'] * ('added' in cues) + ['removed', 'deleted', 'dissolved'] * ('removed' in cues), 'true') }}
        ORDER BY 2, 3
    - shape: open (?=any* (stage|how_long)) (how_long|per|all|stage|run|highest)+
      finds: stage
      says: The last run's stages took {{ shown(rows | sum(attribute='seconds')) }} seconds, and the slowest was {{ row.stage }}.
      sql: |
        SELECT stage, outcome, seconds, rows FROM stage_runs
        WHERE run_id = (SELECT max(run_id) FROM runs WHERE dataset = $dataset AND status = 'completed') ORDER BY 3 DESC
    - shape: open (when|why|count)? run failed?
      finds: run
      says: "The last run, number {{ row.run_id }}, started at {{ row.started_at.strftime('%Y-%m-%d %H:%M') }} UTC and
        {{ 'was held' if row.status == 'held' else row.status }}. {{ row.error or '' }} Of {{ plural(total, 'run') }},
        {{ rows | selectattr('status', 'in', ('failed', 'crashed')) | list | length or 'none' }} failed or crashed."
      sql: SELECT run_id, status, started_at, finished_at, error FROM runs WHERE dataset = $dataset ORDER BY 1 DESC
