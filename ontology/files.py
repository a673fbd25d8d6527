"""Reading an ontology from its YAML files, and merging it over the one that it extends."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from ..core.errors import InputError, unknown
from ..core.hashing import content_id
from .checks import faults
from .language import SHIPPED
from .model import ClauseType, Concept, CoverSubject, KeyTerm, Ontology, OntologyModel, Provision, Relation

BASE = "general"
_ENTRIES: dict[str, type[OntologyModel]] = {
    "concepts": Concept,
    "relations": Relation,
    "clause_types": ClauseType,
    "key_terms": KeyTerm,
    "provisions": Provision,
    "cover_subjects": CoverSubject,
}
_SECTIONS = ("places", *_ENTRIES)
_KEYS = ("name", "about", "extends", "signs", *_SECTIONS)
_NONE = "none"
"""An entry that says so is not inherited."""

Documents = list[tuple[Path, dict[str, Any]]]


class _Loader(yaml.CBaseLoader):
    """Keeps every scalar as text (`no`, `on`, `1.10`), and refuses a key that is given twice."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(
                    problem=f"{key.value!r} is given twice", problem_mark=key.start_mark
                )
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def shipped_names() -> list[str]:
    return sorted(path.name for path in SHIPPED.iterdir() if path.is_dir())


def locate(name: str, folder: Path) -> Path:
    """A shipped ontology's folder, or else the file or folder that `name` leads to from `folder`."""
    if name in shipped_names():
        return SHIPPED / name
    if (path := folder / Path(name).expanduser()).exists():
        return path.resolve()
    if Path(name).suffix or "/" in name:
        raise InputError(f"There is no ontology file {path}. Correct its path.")
    raise unknown("ontology", name, shipped_names())


@cache
def shipped(name: str) -> Ontology:
    return load_ontology(SHIPPED / name)


def load_ontology(path: Path) -> Ontology:
    """Raises InputError for the first fault, naming its file and entry."""
    ontology, found = read_ontology(path)
    if found:
        raise InputError(found[0])
    return ontology


def read_ontology(path: Path) -> tuple[Ontology, list[str]]:
    """The ontology, and a line for each entry that refers to nothing or cannot be used."""
    merged: dict[str, Any] = {section: {} for section in _SECTIONS}
    origins: dict[tuple[str, str], Path] = {}
    for documents in _layers(path):
        merged |= {"about": "", "signs": []}
        for file, document in documents:
            merged |= {key: document[key] for key in ("name", "about", "signs") if document.get(key)}
            for section, name, entry in _entries(file, document):
                if entry is None:
                    merged[section].pop(name, None)
                else:
                    merged[section][name] = _merge(merged[section].get(name), entry)
                    origins[section, name] = file
    try:
        ontology = Ontology.model_validate({"name": path.stem} | merged)
    except ValidationError as error:
        raise _invalid(path, "", error) from None
    return ontology, [
        f"{origins[section, name]}: {section}: {name}: {fault}" for section, name, fault in faults(ontology)
    ]


def files_digest(path: Path | None) -> list[int]:
    """Changes when any file does that the ontology at `path`, or any shipped one, is read from."""
    own = [file for documents in _layers(path) for file, _ in documents] if path else []
    shipped_files = sorted([*SHIPPED.rglob("*.yaml"), *SHIPPED.rglob("*.npz")])
    return [content_id(file.read_bytes()) for file in [*own, *shipped_files]]


def _layers(path: Path, above: tuple[Path, ...] = ()) -> list[Documents]:
    """The documents of each ontology from the base up to this one."""
    if path in above:
        raise InputError(f"{above[-1]}: extends: {path.name} leads back to this file. Remove one `extends`.")
    files = sorted(path.glob("*.y*ml")) if path.is_dir() else [path]
    if not files:
        raise InputError(f"{path} holds no YAML file. Name an ontology's file or folder.")
    read = _shipped_document if path.is_relative_to(SHIPPED) else _document
    documents = [(file, read(file)) for file in files]
    if path == SHIPPED / BASE:
        return [documents]
    file, base = next(
        ((file, found["extends"]) for file, found in documents if found.get("extends")), (path, BASE)
    )
    if not isinstance(base, str):
        raise InputError(f"{file}: extends: give one name or path.")
    try:
        below = locate(base, file.parent)
    except InputError as error:
        raise InputError(f"{file}: extends: {error}") from None
    return [*_layers(below, (*above, path)), documents]


def _document(file: Path) -> dict[str, Any]:
    try:
        document = yaml.load(file.read_bytes(), _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{file}, line {line}: {error.problem}. Correct the YAML there.") from None
    except yaml.YAMLError:
        raise InputError(f"{file} is not UTF-8 text. Save it as UTF-8.") from None
    if not isinstance(document, dict):
        raise InputError(f"{file} is not an ontology. It needs a section such as `concepts:`.")
    for key in document:
        if key not in _KEYS:
            raise InputError(f"{file}: {unknown('section', key, _KEYS)}")
    return document


_shipped_document = cache(_document)


def _entries(file: Path, document: dict[str, Any]) -> Iterator[tuple[str, str, Any]]:
    seen = set()
    for section in _SECTIONS:
        for name, entry in _flatten(file, section, document.get(section), None):
            if (section, name) in seen:
                raise InputError(f"{file}: {section}: {name} is given twice. Keep one of them.")
            seen.add((section, name))
            if entry is None:
                yield section, name, None
                continue
            try:
                checked = _ENTRIES.get(section, Relation).model_validate(entry)
            except ValidationError as error:
                raise _invalid(file, f"{section}: {name}: ", error) from None
            fields = checked.model_dump(exclude_unset=True)
            yield section, name, fields.get("phrases", []) if section == "places" else fields


def _flatten(
    file: Path, section: str, entries: Any, parent: str | None
) -> Iterator[tuple[str, dict[str, Any] | None]]:
    """Spells out the two short forms: a bare list of phrases, and `kinds` nested under their parent."""
    if not isinstance(entries := entries or {}, dict):
        raise InputError(f"{file}: {section}: {parent or 'entries'}: write each as `name:` on its own line.")
    for name, entry in entries.items():
        if entry == _NONE:
            yield name, None
            continue
        if not isinstance(entry, dict):
            entry = {"headings" if section == "clause_types" else "phrases": entry} if entry else {}
        own = {key: value for key, value in entry.items() if key != "kinds" and value != ""}
        yield name, own | ({"is_a": parent} if parent else {})
        yield from _flatten(file, section, entry.get("kinds"), name)


def _merge(old: Any, new: Any) -> Any:
    """Lists grow, mappings merge, and anything else is replaced."""
    if isinstance(old, list):
        return list(dict.fromkeys([*old, *new]))
    if isinstance(old, dict):
        return old | {key: _merge(old.get(key), value) for key, value in new.items()}
    return new


def _invalid(file: Path, entry: str, error: ValidationError) -> InputError:
    first = error.errors()[0]
    advice = {
        "extra_forbidden": "there is no such field. Correct or remove it",
        "list_type": "write a list, as [one, other]",
    }.get(first["type"], first["msg"])
    return InputError(f"{file}: {entry}{': '.join(map(str, first['loc']))}: {advice}.")
