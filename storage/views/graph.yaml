models:
  about: The decision graph beside four usual models, all scored on the same folds, on items that they were not trained on.
  sql: FROM store.models
  columns:
    model: decision graph, best single test, decision tree, gradient boosting or logistic regression.
    target: The column that is predicted, or cluster.
    measure: accuracy for a target; fidelity where the models only explain the clusters.
    conditions: The model's size, in comparisons of one attribute or one counter. For a baseline, the mean over the folds of its splits or coefficients.
    balanced_accuracy: The share of each class that is classed rightly, averaged over the classes.
    balanced_accuracy_low: The lower end of its 95% interval.
    balanced_accuracy_high: The upper end of its 95% interval.
    positive_class: The class that the next scores speak of. If empty, they are means over all classes.
    sensitivity: Of the items of the positive class, the share that were found.
    sensitivity_low: The lower end of its 95% interval.
    sensitivity_high: The upper end of its 95% interval.
    specificity: Of the other items, the share that were not taken for it.
    specificity_low: The lower end of its 95% interval.
    specificity_high: The upper end of its 95% interval.
    positive_predictive_value: Of the items taken for it, the share that are of it.
    positive_predictive_value_low: The lower end of its 95% interval.
    positive_predictive_value_high: The upper end of its 95% interval.
    negative_predictive_value: Of the items not taken for it, the share that are not of it.
    negative_predictive_value_low: The lower end of its 95% interval.
    negative_predictive_value_high: The upper end of its 95% interval.
    true_positives: Items of the positive class that were found.
    false_positives: Other items that were taken for it.
    false_negatives: Items of it that were missed.
    true_negatives: Other items that were not taken for it.
    rows: How many items have a label.
    tested_rows: How many of them were held out and scored. The earliest are not, where the rows have a time.
    validation: How the items were held out, such as “5 folds grouped by patient” or “5 periods forward in time by order_date”.
    better_than_chance: Whether the score is beyond what noise would give, allowing for related rows.
    auc: The chance that a positive item gets a higher probability than another; without a positive class, the mean over the classes.
    auc_low: The lower end of its 95% interval, where there is a positive class.
    auc_high: The upper end of its 95% interval.
    brier: The mean squared error of the positive class's probability; without a positive class, summed over the classes.
    mcnemar_p_value: For a baseline, McNemar's exact test of whether it and the graph class equally many items rightly.
    classes: How many classes there are.
    folds: The folds of the cross-validation.
    note: What to know when reading the scores, such as a sample, or a column that gives the target away.

model_classes:
  about: Each model's cross-validated scores for each class against the rest.
  sql: FROM store.model_classes
  columns:
    model: As in models.
    class: The class.
    sensitivity: Of the items of the class, the share that were found.
    sensitivity_low: The lower end of its 95% interval.
    sensitivity_high: The upper end of its 95% interval.
    specificity: Of the other items, the share that were not taken for it.
    specificity_low: The lower end of its 95% interval.
    specificity_high: The upper end of its 95% interval.
    positive_predictive_value: Of the items taken for it, the share that are of it.
    positive_predictive_value_low: The lower end of its 95% interval.
    positive_predictive_value_high: The upper end of its 95% interval.
    negative_predictive_value: Of the items not taken for it, the share that are not of it.
    negative_predictive_value_low: The lower end of its 95% interval.
    negative_predictive_value_high: The upper end of its 95% interval.
    true_positives: Items of the class that were found.
    false_positives: Other items that were taken for it.
    false_negatives: Items of it that were missed.
    true_negatives: Other items that were not taken for it.

confusion:
  about: How many items of each class each model took for each class, in cross-validation.
  sql: FROM store.confusion
  columns:
    model: As in models.
    actual: The items' class.
    predicted: The class that the model gave them.
    rows: How many items. For a baseline that was scored on a sample, an estimate.

calibration:
  about: The graph's held-out probabilities against what was observed, in up to ten bands of like size.
  sql: FROM store.calibration
  columns:
    class: The positive class or, without one, each of up to ten classes.
    band: 1 for the lowest probabilities.
    items: How many items are in the band.
    predicted: Their mean probability of the class.
    observed: The share of them that are of the class.
    observed_low: The lower end of its 95% interval.
    observed_high: The upper end of its 95% interval.

thresholds:
  about: What the graph's held-out probabilities give if an item is called positive from each threshold up.
  sql: FROM store.thresholds
  columns:
    class: The positive class.
    threshold: The least probability that is called positive.
    sensitivity: Of the items of the class, the share that are found.
    specificity: Of the other items, the share that are not taken for it.
    positive_predictive_value: Of the items taken for it, the share that are of it.
    negative_predictive_value: Of the items not taken for it, the share that are not of it.
    true_positives: Items of the class that are found.
    false_positives: Other items that are taken for it.
    false_negatives: Items of it that are missed.
    true_negatives: Other items that are not taken for it.

test_scores:
  about: The published graph's scores on the outside records that --test names.
  sql: SELECT *, validation AS file FROM store.test_scores
  columns:
    file: The name of the file.
    tested_rows: How many of its records have one of the graph's classes.
    balanced_accuracy: As in models.
    balanced_accuracy_low: The lower end of its 95% interval.
    balanced_accuracy_high: The upper end of its 95% interval.
    better_than_chance: As in models.
    auc: As in models.
    auc_low: The lower end of its 95% interval.
    auc_high: The upper end of its 95% interval.
    brier: As in models.
    positive_class: The class that the next scores speak of. If empty, they are means over all classes.
    sensitivity: As in models.
    specificity: As in models.
    positive_predictive_value: As in models.
    negative_predictive_value: As in models.
    true_positives: Records of the positive class that were found.
    false_positives: Other records that were taken for it.
    false_negatives: Records of it that were missed.
    true_negatives: Other records that were not taken for it.
    note: What to know when reading the scores, such as records that the graph was trained on.

predictions:
  about: Each item's class and why, by a graph that was trained without it where it was tested, and by the published graph.
  sql: >
    SELECT own.*, final.predicted AS published_class, final.probability AS published_probability, final.path AS published_path
    FROM (FROM store.predictions JOIN store.paths USING (dataset, path_id) JOIN store.items USING (dataset, item_id)) own
    LEFT JOIN store.paths final ON final.dataset = own.dataset
    AND final.path_id = coalesce(own.final_path_id, CASE WHEN own.fold = 0 THEN own.path_id END)
  columns:
    item_id: The item.
    name: Its name.
    actual: Its class, or its cluster's name; empty if it has no label.
    predicted: The class of least expected cost. A rare class is chosen well before it is the most probable.
    probability: The probability of the predicted class, at the dataset's own class rates.
    path: The conditions that led there, in words.
    fold: The fold that was left out to train this item's graph; 0 for an item that was not tested, whose graph is the published one.
    published_class: The class by the published graph, which is trained on all labelled items and is the one exported.
    published_probability: The probability of that class.
    published_path: The conditions that led there, in words.

class_probabilities:
  about: Each item's probability of every class.
  sql: >
    SELECT made.dataset, item_id, name, class, own.probabilities[position] AS probability,
    final.probabilities[position] AS published_probability
    FROM store.predictions made JOIN store.items USING (dataset, item_id) JOIN store.classes USING (dataset)
    JOIN store.paths own USING (dataset, path_id)
    JOIN store.paths final ON final.dataset = made.dataset AND final.path_id = made.final_path_id
  columns:
    item_id: The item.
    name: Its name.
    class: The class.
    probability: Its probability by the graph that gave the item's row of predictions, which is held out where the item was tested.
    published_probability: Its probability by the published graph.

drivers:
  about: The attributes that the decision graph leans on. They go with the target, and need not cause it.
  sql: FROM store.drivers
  columns:
    rank: 1 for the most important.
    attribute: A column, a descriptor term, or a count along the series.
    importance: The balanced accuracy that the graph loses when this attribute is shuffled.
    effect: How the classes differ on the two sides of its clearest condition.
