"""Whether a source holds documents or records."""

import io
import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path

from ..core.errors import InputError
from ..core.settings.ingest import IngestSettings
from .endings import DATABASE_ENDINGS, DOCUMENT_ENDINGS
from .files import SourceFile, entries, suffix
from .text import decode

TABLE_ENDINGS = frozenset({
    "csv", "tsv", "tab", "psv", "dat", "data", "basket", "baskets", "xlsx", "xlsm", "xlsb", "xls", "ods",
    "parquet", "pq", "json", "jsonl", "ndjson",
})  # fmt: skip

_ABOUT = re.compile(r"(?:^|/)(?:read_?me|sources|notes?)(?:\.\w+)?$", re.I)


def holds_documents(
    files: list[SourceFile], settings: IngestSettings, known: Collection[tuple[str, str]] = ()
) -> bool:
    """By the settings, else by the commoner kind of file. known: names and stamps of documents read before.

    Some text files and archives are looked into, unless most files are known.
    """
    if settings.kind or settings.labels:
        return settings.kind in ("documents", None)
    if settings.basket or settings.table or settings.query:
        return False
    if sum((file.name, file.stamp) in known for file in files) > len(files) / 2:
        return True
    archives = [file for file in files if suffix(file.name) == "zip"]
    names = [file.name for file in files] + [entry.name for file in archives[:20] for entry in entries(file)]
    endings = Counter(suffix(name) for name in names if not is_about_the_data(name))
    texts = [file for file in files if suffix(file.name) == "txt" and not is_about_the_data(file.name)]
    documents = sum(endings[ending] for ending in DOCUMENT_ENDINGS)
    tables = sum(endings[ending] for ending in TABLE_ENDINGS | DATABASE_ENDINGS)
    if texts and all(map(_holds_records, texts[:: max(1, len(texts) // 5)])):
        documents, tables = documents - len(texts), tables + len(texts)
    return documents >= tables


def is_about_the_data(name: str) -> bool:
    return bool(_ABOUT.search(name))


def _holds_records(file: SourceFile) -> bool:
    from .tables.baskets import looks_like_baskets
    from .tables.delimited import find_separator, sample_rows

    try:
        if not file.fetch and not Path(file.path).is_file():
            return False
        with io.BytesIO(file.fetch()) if file.fetch else Path(file.path).open("rb") as opened:
            text, _ = decode(opened.read(1 << 16))
    except (OSError, InputError):
        return False
    rows = sample_rows(text, find_separator(text))
    if len(rows) < 3:
        return False
    width, alike = Counter(map(len, rows)).most_common(1)[0]
    terse = sum(len(cell.split()) <= 4 for row in rows for cell in row) >= 0.5 * sum(map(len, rows))
    filled = sum(sum(map(bool, row)) > 1 for row in rows) >= 0.8 * len(rows)
    return (width > 1 and alike >= 0.8 * len(rows) and terse and filled) or looks_like_baskets(text)
