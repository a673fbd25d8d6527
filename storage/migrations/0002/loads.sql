-- Loads are a stage of their own. With a stored result, its first run keeps the standing plan.
INSERT INTO store.stages
SELECT dataset, 'loads', 1, '', '', 0, list_filter(summary, lambda line: line LIKE 'Saving: %'), []
FROM store.stages WHERE stage = 'cluster';

UPDATE store.stages SET summary = list_filter(summary, lambda line: line NOT LIKE 'Saving: %') WHERE stage = 'cluster';
