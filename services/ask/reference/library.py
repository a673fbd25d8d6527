"""The reference folder: its documents as passages under one index. Only a changed file is read again."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ....core import limits
from ....core.errors import InputError
from ....engines.router.ranking import PassageIndex, Ranking
from ....engines.router.words import stem
from ....sources.files import SourceFile, entries, list_files, suffix
from ....storage import Workspace
from ..answers import Passage
from ..grammar.english import english
from ..queries.library import load_library, save_library
from .passages import cut_passages

VERSION = 2
"""Raise it with any change to how passages are cut or indexed."""


class Library:
    """shelves: each passage's subfolder. Files that lie in the folder itself go under the folder's name."""

    def __init__(self, workspace: Workspace, folder: Path, files: Sequence[SourceFile]) -> None:
        self.folder, self.files = folder, files
        path = workspace.private / "reference.npz"
        saved, arrays = load_library(path)
        read = {file.name: _read(file, saved.get(file.name)) for file in files}
        self.passages = [Passage(*passage) for file in read.values() for passage in file["passages"]]
        self.skipped = [problem for file in read.values() for problem in file["skipped"]]
        tops = (passage.source.partition("/") for passage in self.passages)
        self.shelves = np.array([top if rest else folder.name for top, _, rest in tops])
        self._last: tuple[str, Ranking] | None = None
        if read == saved and arrays:
            self._index = PassageIndex.from_arrays(arrays, english().stop_words)
        elif self.passages:
            self._index = _index(self.passages)
            save_library(path, read, self._index.arrays())

    def rank(self, question: str) -> Ranking:
        """Every specialist of the library asks for the same question in turn, so the last ranking is kept."""
        last = self._last
        if last is None or last[0] != question:
            spelt_out = re.sub(
                r"\w+&\w+", lambda short: english().abbreviations.get(short[0].lower(), short[0]), question
            )
            self._last = last = question, self._index.rank(spelt_out, related_stems())
        return last[1]


def reference_files(workspace: Workspace, folder: Path) -> list[SourceFile]:
    if not folder.is_dir():
        raise InputError(
            f"The reference folder {folder} is not there. Set it with: kinfold ask --reference FOLDER"
        )
    return list_files(folder, leave_out=[workspace.root] if workspace.root.is_relative_to(folder) else [])


@cache
def related_stems() -> dict[str, list[str]]:
    groups = [list(map(stem, group)) for group in english().related]
    return {root: [other for other in group if other != root] for group in groups for root in group}


def _read(file: SourceFile, saved: dict[str, Any] | None) -> dict[str, Any]:
    stamp = f"{VERSION} {file.stamp}"
    if saved and saved["stamp"] == stamp:
        return saved
    from ....sources.documents import read_document
    from ....sources.kinds import DOCUMENT_ENDINGS

    passages, skipped = [], []
    for entry in entries(file):
        if suffix(entry.name) not in DOCUMENT_ENDINGS | {"zip"}:
            continue
        try:
            passages += cut_passages(entry.name, read_document(entry.name, entry.read(limits.DOCUMENT_BYTES)))
        except InputError as error:
            skipped.append(f"{entry.name} ({str(error).rstrip('.')})")
    return {"stamp": stamp, "passages": list(map(list, passages)), "skipped": skipped}


def _index(passages: Sequence[Passage]) -> PassageIndex:
    numbers: dict[str, int] = {}
    return PassageIndex.build(
        [passage.text for passage in passages],
        english().stop_words,
        [passage.title for passage in passages],
        [numbers.setdefault(passage.source, len(numbers)) for passage in passages],
    )
