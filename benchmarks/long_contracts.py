"""Long contracts in many forms. The wording is real, because a tokeniser's speed hangs on the vocabulary."""

import re
from collections.abc import Iterator
from itertools import chain, count, cycle
from pathlib import Path
from random import Random

from benchmarks.planted_forms import PlantedCopy, Section, draw_values, filled, plant, render, with_terms
from kinfold.sources.clauses import split_clauses

_PARTICULAR_EVERY = 8
_SPARE_CLAUSES = 200
_NAME = re.compile(r"(?<=[a-z,] )(?:the )?[A-Z][a-z]{3,}(?= [a-z])")
_SYLLABLES = [start + end for start in "bcdfghklmnprstvw" for end in ("a", "el", "in", "or", "us", "en")]


def long_contracts(data: Path, words: int, forms: int, seed: int = 0) -> Iterator[PlantedCopy]:
    """An endless run through the forms. A fifth of the contracts have one planted change."""
    random, clauses = Random(seed), real_clauses(data)
    spare = [clauses.pop(random.randrange(len(clauses))) for _ in range(_SPARE_CLAUSES)]
    pool = chain(clauses, cycle(random.sample(clauses, len(clauses))))
    drawn = [with_terms(_made_particular(_of_length(pool, words))) for _ in range(forms)]
    for index in count():
        values = draw_values(random, ["".join(random.choices(_SYLLABLES, k=3)).title() for _ in range(2)])
        values["order"] = f"PO-{100_000 + 7 * index}"
        sections = filled(drawn[index % forms], values)
        planted = plant(sections, spare, values, random) if random.random() < 0.2 else None
        name = f"{index:05}-form{index % forms}.txt"
        yield PlantedCopy(name, render(sections, values, random, widths=[0]), planted)


def form_of(name: str) -> str:
    return name.partition("-")[2]


def real_clauses(data: Path) -> list[Section]:
    """Whole sentences, in their contracts' order. A list's items stay with the words that lead to them."""
    sections: list[Section] = []
    for file in sorted((data / "documents/cuad/docs").iterdir()):
        for clause in split_clauses(file.read_text(encoding="utf-8")):
            if clause.role != "body" or not clause.text:
                continue
            if sections and clause.text[0].islower():
                sections[-1] = sections[-1][0], f"{sections[-1][1]} {clause.text}"
            else:
                sections.append((clause.heading, clause.text))
    whole = {text[20:80]: (heading, text) for heading, text in sections if len(text) > 80 and text[-1] == "."}
    return list(whole.values())


def _of_length(pool: Iterator[Section], words: int) -> list[Section]:
    sections = []
    while words > 0:
        sections.append(section := next(pool))
        words -= len(" ".join(section).split()) + 1
    return sections


def _made_particular(form: list[Section]) -> list[Section]:
    """Every eighth clause gets a party's name in place of one of its own, or else an order's number."""
    for index in range(0, len(form), _PARTICULAR_EVERY):
        heading, text = form[index]
        named, found = _NAME.subn("<second>" if index % 3 else "<first>", text, count=1)
        form[index] = heading, named if found else f"{text[:-1]} under order <order>."
    return form
