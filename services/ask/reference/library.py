"""The reference folder: its documents as passages under one index. Only a changed file is read again."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from ....core import limits
from ....core.errors import InputError
from ....core.hashing import content_id
from ....engines.search.index import PassageIndex, Segment, build_segment
from ....engines.search.query import read_query
from ....engines.search.ranking import REREAD, rank
from ....sources.files import SourceFile, entries, suffix
from ....storage import Workspace
from ...search.encoder import encoder_of
from ...search.reference import load_library, save_library
from ...search.thesaurus import WORDS_FILE, plain_thesaurus
from ..answers import Passage
from .passages import cut_passages

VERSION = 3
"""Raise it with any change to how passages are cut or indexed."""


class Scores(NamedTuple):
    """Each passage's score and its share of the question's weight; and the words that none has."""

    scores: np.ndarray
    coverage: np.ndarray
    absent: list[str]


class Library:
    """shelves: each passage's subfolder. Files that lie in the folder itself go under the folder's name."""

    def __init__(self, workspace: Workspace, folder: Path, files: Sequence[SourceFile]) -> None:
        self._workspace, self.folder, self.files = workspace, folder, files
        path = workspace.reference_path
        version = f"{VERSION} {content_id(WORDS_FILE.read_bytes())}"
        saved, arrays = load_library(path)
        read = {file.name: _read(file, version, saved.get(file.name)) for file in files}
        self.passages = [Passage(*passage) for file in read.values() for passage in file["passages"]]
        self.skipped = [problem for file in read.values() for problem in file["skipped"]]
        tops = (passage.source.partition("/") for passage in self.passages)
        self.shelves = np.array([top if rest else folder.name for top, _, rest in tops])
        self._last: tuple[tuple[str, object], Scores] | None = None
        titles, texts = [each.title for each in self.passages], [each.text for each in self.passages]
        if read == saved and arrays:
            segment = Segment(pl.read_ipc(io.BytesIO(arrays["terms"].tobytes())), arrays["lengths"])
        else:
            heads, bodies = (pl.Series(each, dtype=pl.String) for each in (titles, texts))
            segment = build_segment(heads, bodies, plain_thesaurus())
            terms = np.frombuffer(segment.terms.write_ipc(None).getvalue(), np.uint8)
            save_library(path, read, {"terms": terms, "lengths": segment.lengths})
        self._index = PassageIndex.in_memory(texts, plain_thesaurus(), titles, segment)

    def rank(self, question: str) -> Scores:
        """Every specialist of the library asks for the same question in turn, so the last ranking is kept."""
        last, encoder = self._last, encoder_of(self._workspace)
        if last is None or last[0] != (question, encoder):
            query = read_query(question, self._index)
            best = rank(self._index, query, REREAD, None, encoder)
            scores, coverage = np.zeros((2, len(self.passages)))
            scores[best.numbers], coverage[best.numbers] = best.scores, best.coverage
            self._last = last = (question, encoder), Scores(scores, coverage, query.absent)
        return last[1]


def _read(file: SourceFile, version: str, saved: dict[str, Any] | None) -> dict[str, Any]:
    if saved and (saved["stamp"], saved.get("version")) == (file.stamp, version):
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
    rows = list(map(list, passages))
    return {"stamp": file.stamp, "version": version, "passages": rows, "skipped": skipped}
