"""Queries over clusters, templates, deviations, rules, the model and the runs."""

from collections.abc import Sequence

from ....storage.store import quote
from .conditions import Condition, Filter, chosen, holds_for, of_clause_types
from .query import BoundQuery, ResultRows

_OWN = "WHERE dataset = $dataset"


def _of_items(query: BoundQuery, where: Filter) -> str:
    return f"\n  AND {chosen(query, where)}" if where else ""


def _also(query: BoundQuery, column: str, values: Sequence[object]) -> str:
    return f"\n  AND {query.among(column, values)}" if values else ""


def clusters(
    query: BoundQuery, where: Filter, forms: bool, smallest_first: bool, limit: int | None
) -> ResultRows:
    """The clusters, or forms, to which the items that pass are assigned."""
    key = "form_id" if forms else "cluster_id"
    counts = f"SELECT {key} AS cluster_id, count(*) AS items FROM assignments {_OWN}{_of_items(query, where)}"
    return query.table(
        f"SELECT cluster_id AS {key}, name, {'items, ' * bool(where)}size, description\n"
        f"FROM clusters JOIN ({counts} GROUP BY 1) USING (cluster_id)\n"
        f"ORDER BY items {'ASC' if smallest_first else 'DESC'}, cluster_id",
        limit,
    )


def cluster_details(query: BoundQuery, ids: Sequence[int]) -> ResultRows:
    return query.table(
        "SELECT cluster_id, name, size, description\nFROM clusters\n"
        f"{_OWN}{_also(query, 'cluster_id', ids)}\nORDER BY 1"
    )


def assignments(query: BoundQuery, names: Sequence[str]) -> ResultRows:
    return query.table(
        "SELECT a.name, a.cluster_id, c.name AS cluster, c.size, f.name AS form, a.strength, c.description\n"
        "FROM assignments a JOIN clusters c USING (dataset, "
        "cluster_id) LEFT JOIN clusters f ON f.cluster_id = a.form_id\n"
        f"WHERE a.dataset = $dataset{_also(query, 'a.name', names)}\nORDER BY 1"
    )


def neighbours(query: BoundQuery, name: str, limit: int | None) -> ResultRows:
    """The other items of an item's cluster: those of its form first, then the most central."""
    return query.table(
        "SELECT b.name, coalesce(a.form_id = b.form_id, false) AS same_form, b.strength\n"
        "FROM assignments a JOIN assignments b USING (dataset, cluster_id)\n"
        f"WHERE dataset = $dataset AND a.name = {query.bind(name)} AND b.item_id <> "
        "a.item_id\nORDER BY 2 DESC, 3 DESC, 1",
        limit,
    )


def templates(query: BoundQuery, where: Filter) -> ResultRows:
    return query.table(
        "SELECT template_id, name, source, documents\nFROM templates\n"
        f"{_OWN}{_used_by(query, where)}\nORDER BY 4 DESC, 1"
    )


def template_clauses(
    query: BoundQuery, where: Filter, types: Sequence[str], pattern: str | None
) -> ResultRows:
    """The usual wordings, from the templates of the items that pass, the most used first.

    A form's clause has no type of its own, so it is found by its heading: one that matches `pattern`,
    or that mostly stands over clauses of these types.
    """
    kind = ""
    if pattern:
        tests = [f"regexp_matches(heading, {query.bind(pattern)})"]
        if types:
            typed = query.among("clause_type", types)
            usual = (
                f"SELECT heading FROM clauses {_OWN} AND heading <> '' GROUP BY 1 HAVING "
                f"avg((({typed}) IS TRUE)::INTEGER) > 0.5"
            )
            tests += [typed, f"source <> 'cluster' AND heading IN ({usual})"]
        kind = f"\n  AND ({' OR '.join(tests)})"
    order = (
        "source = 'cluster', copies DESC, template_id, position"
        if pattern
        else "documents DESC, template_id, position"
    )
    return query.table(
        "SELECT name AS template, source, copies, documents, heading, text\n"
        "FROM template_clauses JOIN templates USING (dataset, template_id)\n"
        f"{_OWN} AND role <> 'anomalous' AND text <> ''{kind}{_used_by(query, where)}\nORDER BY {order}"
    )


def _used_by(query: BoundQuery, where: Filter) -> str:
    used = f"SELECT coalesce(form_id, cluster_id) FROM assignments {_OWN}{_of_items(query, where)}"
    return f"\n  AND template_id IN ({used})" if where else ""


def typical_records(query: BoundQuery, where: Filter, fields: Sequence[str]) -> ResultRows:
    within = f"\n  AND cluster_id IN (SELECT cluster_id FROM assignments {_OWN}{_of_items(query, where)})"
    return query.table(
        "SELECT cluster_id, c.name AS cluster, field, value, low, high, share\n"
        "FROM typical_records JOIN clusters c USING (dataset, cluster_id)\n"
        f"{_OWN}{_also(query, 'field', fields)}{within * bool(where)}\nORDER BY size DESC, cluster_id, field"
    )


def deviations(
    query: BoundQuery,
    where: Filter,
    severities: Sequence[str],
    kinds: Sequence[str],
    types: Sequence[str],
    pattern: str | None,
) -> ResultRows:
    about = ""
    if pattern:
        typed = (
            f"clause_id IN (SELECT clause_id FROM clauses {_OWN} AND {of_clause_types(query, types)}) OR "
            if types
            else ""
        )
        about = f"\n  AND ({typed}regexp_matches(heading, {query.bind(pattern)}))"
    return query.table(
        f"SELECT name, severity, kind, heading, reason\nFROM deviations\n{_OWN}"
        f"{_also(query, 'severity', severities)}{_also(query, 'kind', kinds)}{about}"
        f"{_of_items(query, where)}\n"
        "ORDER BY rank"
    )


def items_in(query: BoundQuery, table: ResultRows) -> int:
    """How many different items the rows name."""
    if table.total == len(table.rows):
        return len({row[0] for row in table.rows})
    return query.rows(f"SELECT count(DISTINCT name) FROM ({table.sql})")[0][0]


def review_queue(query: BoundQuery, where: Filter, limit: int | None) -> ResultRows:
    return query.table(
        "SELECT name, high, medium, low, reason AS gravest\nFROM review_queue\n"
        f"{_OWN}{_of_items(query, where)}\n"
        "ORDER BY risk DESC, name",
        limit,
    )


def outlying_records(
    query: BoundQuery, where: Filter, fields: Sequence[str], limit: int | None
) -> ResultRows:
    return query.table(
        "SELECT name, sum(score) AS score, string_agg(reason, ' ' ORDER BY score DESC, field) AS reason\n"
        f"FROM outlying_records\n{_OWN}{_also(query, 'field', fields)}{_of_items(query, where)}\n"
        "GROUP BY name\nORDER BY 2 DESC, 1",
        limit,
    )


def rules(query: BoundQuery, about: Sequence[tuple[str, str]], order: str, limit: int | None) -> ResultRows:
    """The relevant rules or, with `about`, the sound ones that have each of these.

    about: a column (or empty for any) and a pattern that its condition's text has.
    """
    tests = [] if about else ["category = 'relevant'"]
    for column, pattern in about:
        own = f"column_name = {query.bind(column)} AND " if column else ""
        has = f"{own}regexp_matches(text, {query.bind(pattern)})" if pattern else own.removesuffix(" AND ")
        tests.append(f"rule_id IN (SELECT rule_id FROM rule_conditions {_OWN} AND {has})")
    tests += ["standing = 'sound'"] * bool(about)
    ranked = f"{quote(order)} DESC, " if order else ""
    return query.table(
        f"SELECT sentence AS rule, confidence, lift, category\nFROM rules\n{_OWN}\n  AND "
        + "\n  AND ".join(tests)
        + f"\nORDER BY {ranked}rank",
        limit,
    )


def drivers(query: BoundQuery, limit: int | None) -> ResultRows:
    return query.table(
        f"SELECT rank, attribute, importance, effect\nFROM drivers\n{_OWN}\nORDER BY rank", limit
    )


def model_target(query: BoundQuery) -> tuple[str, str] | None:
    """What the graph predicts, and what to know when reading its scores."""
    rows = query.rows(
        "SELECT target, concat_ws(' ', if(better_than_chance, NULL, 'It may be no better than chance.'), "
        f"note) FROM models {_OWN} AND model = 'decision graph'"
    )
    return rows[0] if rows else None


def model_scores(query: BoundQuery, of_class: str | None) -> ResultRows:
    """For this class against the rest, or else for the positive one."""
    scores = "sensitivity, specificity, true_positives, false_positives, false_negatives, true_negatives"
    source = f"positive_class AS class, {scores}\nFROM models\n{_OWN}"
    if of_class is not None:
        overall = "(SELECT dataset, model, conditions, balanced_accuracy FROM models)"
        source = (
            f"class, {scores}\nFROM model_classes JOIN {overall} USING (dataset, model)\n"
            f"{_OWN} AND lower(class) = {query.bind(of_class.lower())}"
        )
    return query.table(
        f"SELECT model, conditions, balanced_accuracy, {source}\n"
        "ORDER BY model <> 'decision graph', balanced_accuracy DESC"
    )


def predictions(query: BoundQuery, where: Filter, mistaken: bool, limit: int | None) -> ResultRows:
    return query.table(
        f"SELECT name, actual, predicted, probability, path\nFROM predictions\n"
        f"{_OWN}{' AND actual <> predicted' * mistaken}{_of_items(query, where)}\n"
        "ORDER BY probability DESC, item_id",
        limit,
    )


def loads(
    query: BoundQuery, where: Filter, own: Sequence[Condition], order: str, limit: int | None
) -> ResultRows:
    """order: a column of theirs, and its direction."""
    return query.table(
        "SELECT load_id, truck, origin, route, orders, fill, distance_km, cost\n"
        f"{_loads_where(query, where, own)}\nORDER BY {f'{order}, ' * bool(order)}load_id",
        limit,
    )


def load_totals(
    query: BoundQuery, where: Filter, own: Sequence[Condition]
) -> tuple[int, float | None, float | None]:
    """The orders, cost and mean fill of the loads that `loads` gives."""
    return query.rows(f"SELECT sum(orders), sum(cost), avg(fill) {_loads_where(query, where, own)}")[0]


def _loads_where(query: BoundQuery, where: Filter, own: Sequence[Condition]) -> str:
    """The loads that meet their `own` conditions, and carry an order that passes."""
    tests = [holds_for(query, condition, quote(condition.field.name)) for condition in own]
    if where:
        tests.append(f"load_id IN (SELECT load_id FROM load_orders {_OWN}{_of_items(query, where)})")
    return "\n  AND ".join([f"FROM loads\n{_OWN}", *tests])


def load_orders(query: BoundQuery, load: int) -> ResultRows:
    return query.table(
        "SELECT name, stop, place, arrival\nFROM load_orders\n"
        f"{_OWN} AND load_id = {query.bind(load)}\nORDER BY stop, item_id"
    )


def unplanned_orders(query: BoundQuery, where: Filter) -> ResultRows:
    return query.table(
        f"SELECT name, reason\nFROM unplanned_orders\n{_OWN}{_of_items(query, where)}\nORDER BY item_id"
    )


_LAST_RUN = f"(SELECT max(run_id) FROM runs {_OWN} AND status = 'completed')"


def changes(query: BoundQuery, endings: Sequence[str], subjects: Sequence[str]) -> ResultRows:
    """What the last completed run changed. A kind such as `item_added` has a subject and an ending."""
    only = _also(query, "split_part(kind, '_', -1)", endings) + _also(
        query, "split_part(kind, '_', 1)", subjects
    )
    return query.table(
        f"SELECT run_id, kind, detail\nFROM changes\n{_OWN} AND run_id = {_LAST_RUN}{only}\nORDER BY 2, 3"
    )


def runs(query: BoundQuery) -> ResultRows:
    return query.table(
        f"SELECT run_id, status, started_at, finished_at, error\nFROM runs\n{_OWN}\nORDER BY 1 DESC"
    )


def stages(query: BoundQuery) -> ResultRows:
    return query.table(
        "SELECT stage, outcome, seconds, rows\nFROM stage_runs\n"
        f"{_OWN} AND run_id = {_LAST_RUN}\nORDER BY 3 DESC"
    )


def skipped(query: BoundQuery) -> ResultRows:
    return query.table(f"SELECT source, detail\nFROM intake\n{_OWN} AND outcome = 'skipped'\nORDER BY 1")
