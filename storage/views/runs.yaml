runs:
  about: One row for each run of the chain on a dataset.
  # Whoever can read of a run that is publishing has its results in hand.
  sql: SELECT * REPLACE (replace(status, 'publishing', 'completed') AS status) FROM log.runs
  columns:
    run_id: Counts up over the whole workspace.
    status: completed, held when a check kept new data back, failed, or crashed when its process was killed.
    started_at: When the run began, in UTC.
    finished_at: When the run ended, in UTC; empty if it crashed.
    flow_run_id: The run's id in Prefect.
    error: Why the run failed or was held.
    overrides: The settings that were given for this run alone, as JSON.

stage_runs:
  about: What each stage did in each run.
  sql: FROM log.stage_runs
  columns:
    run_id: The run.
    stage: ingest, describe, cluster, loads, templates, rules, graph or publish.
    version: The version of the stage's code.
    fingerprint: A hash of the version and of all that the stage read.
    outcome: computed, reused, held or failed.
    seconds: How long the stage took.
    rows: How much it computed; for ingest and describe, the new or changed items. 0 when reused.

changes:
  about: What each run changed.
  sql: FROM log.changes WHERE run_id IS NOT NULL
  columns:
    run_id: The run that published the change.
    kind: What happened, such as item_added or cluster_born.
    detail: The change in words.
