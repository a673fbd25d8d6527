"""The names of clusters, which last from run to run."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

import polars as pl

from ....engines.profiles.names import Title, first_free, parent_name, proposals, still_fits
from ....engines.profiles.traits import Trait
from .placement import Node

EVERYTHING = "all items"
_LEVEL = re.compile(r" \(level (\d+)\)$")
_OWN_WORDS = {"all", "and", "documents", "form", "items", "level", "no", "other", "others", "with"}
_OWN_WORDS |= {"agreement", "letter", "offer", "report", "untitled"}


class Names(NamedTuple):
    """own: the names that clusters have had. given: those that people gave. titles, parties: of each item.
    merged: the clusters that edits have merged into each. opening: gives a content's first words.
    """

    own: Mapping[int, str]
    given: Collection[str]
    titles: pl.Series
    merged: Mapping[int, list[int]]
    of_documents: bool
    parties: pl.Series
    opening: Callable[[int], str]


def own_names(
    nodes: list[Node], default: int, traits: list[list[Trait]], titles: list[Title | None], names: Names
) -> dict[int, str]:
    """A cluster keeps its name unless that no longer fits, and a new one gets one that no other has."""
    own = {node.cluster_id: names.own[node.cluster_id] for node in nodes if node.cluster_id in names.own}
    siblings = {
        node: [
            theirs
            for other, theirs in zip(nodes, traits, strict=True)
            if other.level == node.level and other != node
        ]
        for node in nodes
    }
    for node, own_traits in zip(nodes, traits, strict=True):
        name = own.get(node.cluster_id, "")
        fits = name != EVERYTHING if names.of_documents else still_fits(name, own_traits, siblings[node])
        has_moved = (level := _LEVEL.search(name)) and int(level[1]) != node.level + 1
        if node.cluster_id in names.merged or has_moved or not fits:
            own.pop(node.cluster_id, None)
    taken, by_id = {*own.values(), *names.given}, {node.cluster_id: node for node in nodes}
    for node, own_traits, title in zip(nodes, traits, titles, strict=True):
        if node.cluster_id in own:
            continue
        children = [
            own[child.cluster_id]
            for child in nodes
            if node.level < default and child.parent_id == node.cluster_id
        ]
        parent = by_id.get(node.parent_id) if node.parent_id and node.level > default else None
        parts = [
            names.own.get(part, "") for part in (node.cluster_id, *names.merged.get(node.cluster_id, ()))
        ]
        if not (siblings[node] or title):
            wanted = []
        elif names.of_documents and len(parts) > 1 and all(parts):
            wanted = [parent_name(parts)]
        elif len(children) == 1:
            wanted = [f"{children[0]} (level {node.level + 1})"]
        elif parent and parent.size == node.size:
            wanted = [f"{own[parent.cluster_id]} (level {node.level + 1})"]
        elif children and any(titles):
            wanted = [parent_name(children)]
        else:
            wanted = list(proposals(own_traits, title, siblings[node]))
        own[node.cluster_id] = first_free(wanted or ["other items" if siblings[node] else EVERYTHING], taken)
    return own


def borne_out(names: Mapping[int, str], texts: Iterable[str]) -> dict[int, str]:
    """The names that have no word but those of these texts, and those that naming itself adds."""

    def words(text: str) -> set[str]:
        return set(re.findall(r"[^\W\d_]+", text.lower()))

    known = words(" ".join(texts)) | _OWN_WORDS
    return {cluster_id: name for cluster_id, name in names.items() if words(name) <= known}
