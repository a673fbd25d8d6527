"""Clearing the record of earlier runs of words that only deleted documents had."""

from ...storage import Store

_FORMER_NAME = "a former name"


def forget_quotations(store: Store) -> None:
    """A change that quotes a finding or a name keeps its words only while the results still have them."""
    store.execute(
        """
        UPDATE log.changes SET detail = split_part(detail, ': ', 1) || ': a deviation that no longer stands.'
        WHERE dataset = $dataset AND kind = 'deviation_found' AND detail NOT IN (
            SELECT name || ': ' || reason FROM store.deviations JOIN store.items USING (dataset, item_id)
            WHERE dataset = $dataset
        )
        """
    )
    store.execute(
        r"""
        UPDATE log.changes SET detail = 'A rule that is no longer found.'
        WHERE dataset = $dataset AND kind LIKE 'rule%' AND regexp_replace(detail, ': \d.*', '') NOT IN (
            SELECT regexp_replace(sentence, ': \d.*', '') FROM store.rules WHERE dataset = $dataset
        )
        """
    )
    former = store.rows(
        "SELECT name FROM (SELECT name FROM store.cluster_sizes WHERE dataset = $dataset "
        "EXCEPT SELECT unnest([name, own_name]) FROM store.clusters WHERE dataset = $dataset) "
        "WHERE name <> $unnamed ORDER BY length(name) DESC",
        unnamed=_FORMER_NAME,
    )
    for (name,) in former:
        given = {"name": name, "unnamed": _FORMER_NAME}
        store.execute(
            "UPDATE store.cluster_sizes SET name = $unnamed WHERE dataset = $dataset AND name = $name",
            **given,
        )
        store.execute(
            "UPDATE log.changes SET detail = replace("
            "replace(detail, '(' || $name || ')', '(' || $unnamed || ')'), "
            "'called ' || $name || '.', 'given another name.') "
            "WHERE dataset = $dataset AND kind LIKE 'cluster%'",
            **given,
        )
