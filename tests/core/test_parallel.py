import os
from itertools import count, islice

import pytest

from kinfold.core.parallel import map_processes, release_workers


def test_results_come_in_order_and_only_a_few_batches_are_drawn_ahead():
    drawn = count()
    assert list(islice(map_processes(str, drawn), 50)) == list(map(str, range(50)))
    assert next(drawn) <= 50 + 3 * os.cpu_count()


def test_a_workers_error_arrives_and_the_pool_starts_anew():
    with pytest.raises(ValueError, match="invalid literal"):
        list(map_processes(int, ["1", "x", "3"]))
    release_workers()
    assert list(map_processes(int, ["1", "2"])) == [1, 2]
