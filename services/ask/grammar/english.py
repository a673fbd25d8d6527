"""The word lists of `english.yaml`, and those for contracts. Each list is an attribute."""

from functools import cache
from pathlib import Path
from types import SimpleNamespace

import yaml

from ....ontology.language import SHIPPED


@cache
def english() -> SimpleNamespace:
    return SimpleNamespace(**yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader))


@cache
def contract_words() -> SimpleNamespace:
    return SimpleNamespace(**yaml.load((SHIPPED / "contract_questions.yaml").read_bytes(), yaml.CSafeLoader))
