"""Reading one document that is not in a dataset, as the dataset's own documents are read."""

from pathlib import Path

from ....core.errors import InputError
from ....core.records import ReadDocument
from ....core.settings.ingest import IngestSettings


def read_file(path: Path, ingest: IngestSettings | None = None) -> ReadDocument:
    if not path.is_file():
        raise InputError(f"There is no file {path}. Name one document.")
    return read_upload(path.name, path.read_bytes(), ingest)


def read_upload(name: str, data: bytes, ingest: IngestSettings | None = None) -> ReadDocument:
    from ....sources.documents import open_document
    from ....sources.formats import ReadOptions

    return open_document(name, data, ingest and ReadOptions(ingest.encoding, ingest.ocr_language))


def read_parts(
    name: str, data: bytes, ingest: IngestSettings | None = None
) -> tuple[dict[str, ReadDocument], list[str]]:
    """Each document of an archive or an e-mail, or the one of another file; and why any is not read."""
    from ....sources.documents import open_parts
    from ....sources.formats import ReadOptions

    parts, unread = open_parts(name, data, ingest and ReadOptions(ingest.encoding, ingest.ocr_language))
    return parts, list(unread.values())
