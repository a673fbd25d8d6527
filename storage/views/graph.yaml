models:
  about: The decision graph beside three usual models, all scored on the same folds, on items that they were not trained on.
  sql: FROM store.models
  columns:
    model: decision graph, best single test, decision tree or gradient boosting.
    target: The column that is predicted, or cluster.
    measure: accuracy for a target; fidelity where the models only explain the clusters.
    conditions: The model's size, in comparisons of one attribute or one counter. For a baseline, the mean over the folds.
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

predictions:
  about: Each item's predicted class and why. A labelled item is classed by a graph that was trained without it.
  sql: FROM store.predictions JOIN store.paths USING (dataset, path_id) JOIN store.items USING (dataset, item_id)
  columns:
    item_id: The item.
    name: Its name.
    actual: Its class, or its cluster's name; empty if it has no label.
    predicted: The class of least expected cost. A rare class is chosen well before it is the most probable.
    probability: The probability of the predicted class, at the dataset's own class rates.
    path: The conditions that led there, in words.
    fold: The fold that was left out to train this item's graph; 0 for the final graph, which is the one exported.

drivers:
  about: The attributes that the decision graph leans on. They go with the target, and need not cause it.
  sql: FROM store.drivers
  columns:
    rank: 1 for the most important.
    attribute: A column, a descriptor term, or a count along the series.
    importance: The balanced accuracy that the graph loses when this attribute is shuffled.
    effect: How the classes differ on the two sides of its clearest condition.
