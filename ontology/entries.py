"""An ontology as a table, for those who read results and not YAML."""

import re
from collections.abc import Iterator
from itertools import product

import polars as pl

from .model import Ontology

_SCHEMA = {
    "kind": pl.String, "name": pl.String, "label": pl.String, "parent": pl.String,
    "phrases": pl.List(pl.String), "important": pl.Boolean,
}  # fmt: skip


def entries_of(ontology: Ontology) -> pl.DataFrame:
    rows = [
        *(
            ("concept", name, name, entry.is_a, ontology.phrases_of(name), False)
            for name, entry in ontology.concepts.items()
        ),
        *(("place", name, name, None, [name, *phrases], False) for name, phrases in ontology.places.items()),
        *(
            ("relation", name, name, None, [name, *entry.phrases], False)
            for name, entry in ontology.relations.items()
        ),
        *(
            (
                "clause_type",
                name,
                ontology.label_of(name),
                entry.is_a,
                list(_spelt_out(entry.headings)),
                entry.important,
            )
            for name, entry in ontology.clause_types.items()
        ),
        *(
            ("key_term", name, name.replace("_", " "), None, [], False)
            for name, entry in ontology.key_terms.items()
            if entry.shown
        ),
        *(
            ("provision", name, ontology.provision_label(name), None, [], False)
            for name in ontology.provisions
        ),
    ]
    return pl.DataFrame(rows, _SCHEMA, orient="row")


def _spelt_out(patterns: list[str]) -> Iterator[str]:
    """Each choice of each pattern, as plain words."""
    for pattern in patterns:
        parts = re.split(r"[()]", re.sub(r"\.{2,}|[$^<>]", " ", pattern))
        yield from (
            " ".join(" ".join(words).split()) for words in product(*(part.split("|") for part in parts))
        )
