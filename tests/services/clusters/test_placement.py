import numpy as np
import polars as pl

from kinfold.core.edits import MergeClusters
from kinfold.services.clusters.steps.history import changes
from kinfold.services.clusters.steps.placement import NONE, PLACED_BY, Placement


def placement(clusters, forms):
    clusters = np.array(clusters)
    return Placement(np.arange(len(forms)), np.array([clusters + 100, clusters]), np.array(forms), default=1)


def test_a_form_goes_where_most_of_it_is_and_stays_in_a_tie():
    placed = placement([1, 2, 2, 1, 2, 1], [7, 7, 7, 8, 8, NONE])
    placed.gather_forms(usual=np.array([NONE, NONE, NONE, 2, 2, 1]))
    assert placed.ids[:2].tolist() == [[102] * 5 + [101], [2] * 5 + [1]]
    assert [PLACED_BY[code] for code in placed.placed_by] == [
        "form",
        "offer",
        "offer",
        "form",
        "offer",
        "offer",
    ]


def test_merges_follow_each_other_and_never_cross_levels():
    placed = placement([1, 2, 3, 4], [7, NONE, NONE, 8])
    pairs = [(2, 3), (1, 2), (3, 1), (4, 103), (4, 7)]
    merges = {number: MergeClusters(cluster_id=one, into=other) for number, (one, other) in enumerate(pairs)}
    assert placed.apply(merges) == [3, 4]
    assert placed.ids.tolist() == [[103, 103, 103, 104], [3, 3, 3, 4], [7, NONE, NONE, 8]]


def test_a_new_cluster_of_two_old_ones_is_no_split():
    def rows(sizes):
        return pl.DataFrame(
            {"cluster_id": [*sizes], "size": [*sizes.values()], "name": "c", "is_default": True}
        )

    found = changes(
        rows({1: 3, 2: 2}), rows({3: 5}), np.array([1, 1, 1, 2, 2]), np.full(5, 3), np.ones(5, bool)
    )
    assert {kind: len(details) for kind, details in found.items()} == {"cluster_born": 1, "cluster_merged": 2}
