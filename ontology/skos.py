"""Ontologies to and from SKOS.

Concepts, their tree and their phrases are plain SKOS. What SKOS has no word for travels as JSON in one
property of the concept or of the scheme, so that an export comes back whole.
"""

import json
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from rdflib import RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef
from rdflib.term import Node

from ..core.errors import InputError
from ..core.phrases import listed
from .model import VALUE_TYPES, Ontology

KINFOLD = Namespace("urn:kinfold:")
FORMATS = {".ttl": "turtle", ".rdf": "xml", ".xml": "xml", ".owl": "xml", ".nt": "nt"}
"""JSON-LD and N3 are left out, since reading them can fetch other files."""


def rdf_format(path: Path) -> str:
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"{path.name} is not named like a SKOS file. Those end in {listed(list(FORMATS))}.")
    return FORMATS[path.suffix.lower()]


def to_skos(ontology: Ontology, format_: str) -> bytes:
    graph = Graph()
    graph.bind("kinfold", KINFOLD)
    scheme = KINFOLD[quote(ontology.name)]
    rest = ontology.model_dump_json(exclude={"concepts"}, exclude_defaults=True)
    graph.add((scheme, RDF.type, SKOS.ConceptScheme))
    graph.add((scheme, SKOS.prefLabel, Literal(ontology.name, "en")))
    graph.add((scheme, KINFOLD.details, Literal(rest)))
    nodes = {name: URIRef(f"{scheme}:{quote(name, safe='')}") for name in ontology.concepts}
    for name, concept in ontology.concepts.items():
        details = concept.model_dump_json(exclude={"is_a", "phrases"}, exclude_defaults=True)
        for link, target in [
            (RDF.type, SKOS.Concept),
            (SKOS.inScheme, scheme),
            (SKOS.prefLabel, Literal(name, "en")),
            *((SKOS.altLabel, Literal(phrase, "en")) for phrase in concept.phrases),
            (SKOS.broader, nodes[concept.is_a]) if concept.is_a else (SKOS.topConceptOf, scheme),
            *([(KINFOLD.details, Literal(details))] if details != "{}" else []),
        ]:
            graph.add((nodes[name], link, target))
    return graph.serialize(format=format_, encoding="utf-8")


def from_skos(path: Path, language: str) -> tuple[dict[str, Any], list[str]]:
    """An ontology file's content, and a note on each thing that had to be changed."""
    graph, format_ = Graph(), rdf_format(path)
    try:
        graph.parse(data=path.read_bytes(), format=format_)
    except Exception as error:  # rdflib's parsers share no type of error.
        raise InputError(
            f"{path} cannot be read as {format_}: {' '.join(str(error).split())[:200]}"
        ) from None
    linked = (
        node
        for link in (SKOS.broader, SKOS.narrower)
        for pair in graph.subject_objects(link)
        for node in pair
    )
    nodes = sorted({*graph.subjects(RDF.type, SKOS.Concept), *linked}, key=str)
    if not nodes:
        raise InputError(f"{path} holds no skos:Concept. Export the vocabulary as SKOS.")
    names = {node: _name(graph, node, language) for node in nodes}
    concepts: dict[str, dict[str, Any]] = {}
    notes = []
    for node, name in names.items():
        if name in concepts:
            notes.append(f"Several concepts are called {name!r}; they were merged.")
        entry = concepts.setdefault(name, _details(graph, node))
        labels = (
            label
            for link in (SKOS.altLabel, SKOS.hiddenLabel)
            for label in _labels(graph, node, link, language)
        )
        if phrases := sorted({*entry.get("phrases", []), *labels}):
            entry["phrases"] = phrases
        parents = sorted(
            {
                names[above]
                for above in (*graph.objects(node, SKOS.broader), *graph.subjects(SKOS.narrower, node))
            }
        )
        if parent := next((parent for parent in parents if name not in _above(concepts, parent)), None):
            entry["is_a"] = parent
        if dropped := [other for other in parents if other != parent]:
            notes.append(
                f"{name!r} is no longer under {listed(dropped)}: a concept has one parent, and no circle."
            )
    scheme = next(iter(graph.subjects(RDF.type, SKOS.ConceptScheme)), None)
    return (_details(graph, scheme) if scheme else {}) | {"concepts": dict(sorted(concepts.items()))}, notes


def _above(concepts: dict[str, dict[str, Any]], name: str) -> list[str]:
    names = [name]
    while parent := concepts.get(names[-1], {}).get("is_a"):
        names.append(parent)
    return names


def _details(graph: Graph, node: Node) -> dict[str, Any]:
    try:
        return dict(json.loads(str(graph.value(node, KINFOLD.details) or "{}")))
    except (TypeError, ValueError):
        raise InputError(
            f"The kinfold:details of {node} are damaged. Remove them, or export again."
        ) from None


def _labels(graph: Graph, node: Node, link: URIRef, language: str) -> list[str]:
    labels = (label for label in graph.objects(node, link) if isinstance(label, Literal))
    return sorted(str(label) for label in labels if (label.language or language).split("-")[0] == language)


def _name(graph: Graph, node: Node, language: str) -> str:
    """The label in the language wanted, or else the end of the concept's address."""
    labels = [*_labels(graph, node, SKOS.prefLabel, language), *_labels(graph, node, RDFS.label, language)]
    name = labels[0] if labels else unquote(str(node).replace("#", "/").rstrip("/").rsplit("/", 1)[-1])
    return name.capitalize() if name in VALUE_TYPES else name
