"""Folders of awkward shapes, each at two sizes, so that time which grows too fast shows."""

import re
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.harness import main, report
from benchmarks.long_contracts import real_clauses
from benchmarks.scale import run, warm_up

Shape = Callable[[list[str], int, Random], Iterator[str]]


def long(sentences: list[str], size: int, random: Random) -> Iterator[str]:
    """Six versions of one document of `size` clauses."""
    clauses = [_clause(sentences, random) for _ in range(size)]
    for _ in range(6):
        clauses[random.randrange(size)] = _clause(sentences, random)
        yield _numbered(clauses)


def tiny(sentences: list[str], size: int, random: Random) -> Iterator[str]:
    return (f"Note {index}. {random.choice(sentences)}" for index in range(size))


def distinct(sentences: list[str], size: int, random: Random) -> Iterator[str]:
    """Documents of about 3,000 words, of which no two share a clause."""
    return (_numbered([_clause(sentences, random) for _ in range(40)]) for _ in range(size))


def _clause(sentences: list[str], random: Random) -> str:
    return " ".join(random.sample(sentences, 2))


def _numbered(clauses: list[str]) -> str:
    return "\n\n".join(f"{index // 50 + 1}.{index % 50 + 1} {text}" for index, text in enumerate(clauses))


def _time(shape: Shape, size: int, data: Path) -> None:
    split = (re.split(r"(?<=[a-z]{3}\.) (?=[A-Z])", text) for _, text in real_clauses(data))
    sentences = [sentence for sentences in split for sentence in sentences if 60 < len(sentence) < 600]
    with tempfile.TemporaryDirectory() as scratch:
        workspace, seconds = warm_up(Path(scratch)), []
        for count in (size // 10, size):
            (source := Path(scratch) / f"source_{count}").mkdir()
            for index, text in enumerate(shape(sentences, count, Random(0))):
                (source / f"{index}.txt").write_text(text, encoding="utf-8")
            seconds.append(run(workspace, source)[0])
        report(f"{size:,} / {size // 10:,}", seconds[1] / seconds[0], at_most=15)
        (source / "new.txt").write_text(next(shape(sentences, size, Random(1))), encoding="utf-8")
        report("one more document, s", run(workspace, source)[0])


if __name__ == "__main__":
    sizes = {long: 10_000, tiny: 100_000, distinct: 10_000}
    main({shape.__name__: partial(_time, shape, size) for shape, size in sizes.items()})
