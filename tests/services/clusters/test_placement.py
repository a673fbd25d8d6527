import numpy as np

from kinfold.core.edits import MergeClusters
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
    placed.apply(
        [
            MergeClusters(cluster_id=one, into=other)
            for one, other in [(2, 3), (1, 2), (3, 1), (4, 103), (4, 7)]
        ]
    )
    assert placed.ids.tolist() == [[103, 103, 103, 104], [3, 3, 3, 4], [7, NONE, NONE, 8]]
