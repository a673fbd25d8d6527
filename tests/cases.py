import pytest


def first_always(cases):
    """The first case of a long test runs in `make test`, and the others in `make test-all`."""
    first, *others = cases
    return [first, *(pytest.param(case, marks=pytest.mark.slow) for case in others)]
