"""What the passing of time changes. Every run asks, so this imports little."""

from datetime import date

from ...storage import Store


def come_into_effect(store: Store) -> int:
    """How many linked documents have taken effect since the first run. When it grows, terms change."""
    return store.value(
        """SELECT count(*) FROM store.amendments JOIN store.key_terms USING (dataset, item_id)
        WHERE dataset = $dataset AND term = 'effective_date' AND left(value, 10) <= $today
        AND left(value, 10) > (SELECT min(started_at)::DATE::VARCHAR FROM log.runs)""",
        today=date.today().isoformat(),
    )
