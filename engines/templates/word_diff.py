"""A word-level diff: the hunks in which two sequences of words differ."""

from collections.abc import Hashable, Sequence

from rapidfuzz.distance import Indel

Hunk = tuple[int, int, int, int]
"""`old[a:b]` became `new[c:d]`."""


def differences(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Hunk]:
    """The fewest words to take out and put in, gathered into as few hunks as that allows."""
    hunks: list[Hunk] = []
    for tag, a, b, c, d in Indel.opcodes(old, new).as_list():
        if tag == "equal":
            continue
        while hunks and (joined := _join(old, new, hunks[-1], (a, b, c, d))):
            hunks.pop()
            a, b, c, d = joined
        hunks.append((a, b, c, d))
    return hunks


def _join(old: Sequence[Hashable], new: Sequence[Hashable], first: Hunk, second: Hunk) -> Hunk | None:
    """One hunk for two, if they touch or the words between them could as well be matched
    on their far side.
    """
    a, b, c, _ = first
    e, f, _, h = second
    between = e - b
    if not between:
        return a, f, c, h
    if old[f - between : f] == new[h - between : h]:
        return a, f - between, c, h - between
    if old[a : a + between] == new[c : c + between]:
        return a + between, f, c + between, h
    return None


def common_runs(old: str, new: str, shortest: int) -> list[tuple[int, int, int]]:
    """The stretches between the differences, as their start in `old`, their start in `new`,
    and their length.
    """
    runs, i, j = [], 0, 0
    for a, b, c, d in [*differences(old, new), (len(old), 0, len(new), 0)]:
        if c - j >= shortest:
            runs.append((i, j, a - i))
        i, j = b, d
    return runs
