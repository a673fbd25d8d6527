"""The word lists of `english.yaml`."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml


class WordLists(NamedTuple):
    fillers: frozenset[str]
    grammar: dict[str, list[str]]
    cues: dict[str, list[str]]
    items: dict[str, list[str]]
    numbered_items: list[str]
    verbs: list[str]
    relatives: list[str]
    universals: list[str]
    having: list[str]
    adding_up: list[str]
    buying: list[str]
    advice: list[str]
    truth: dict[str, list[str]]
    synonyms: list[list[str]]
    prepositions: dict[str, list[str]]
    rewrites: dict[str, str]
    key_terms: dict[str, list[str]]
    clause_types: dict[str, list[str]]
    default_date: str
    by_date: list[str]
    remarks: dict[str, str]
    stand_ins: dict[str, str]
    holding_clauses: dict[str, str]
    federations: list[str]
    numbers: dict[str, int]
    scales: dict[str, int]
    measures: dict[str, dict[str, float]]
    stop_words: frozenset[str]
    abbreviations: dict[str, str]
    related: list[list[str]]


@cache
def english() -> WordLists:
    lists = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)
    lists |= {name: frozenset(lists[name].split()) for name in ("fillers", "stop_words")}
    return WordLists(**lists)
