"""Bringing the stored clauses up to date with a source of documents."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from uuid import uuid4

from ....core import limits
from ....core.errors import InputError
from ....core.hashing import content_id, fingerprint
from ....core.parallel import Mapper
from ....sources.batches import Batch, Document, ReadOutcome, read_batch
from ....sources.documents import check_ending
from ....sources.files import SourceFile, entries, fetched_ahead, suffix
from ....sources.formats import ReadOptions
from ....storage import Store
from ..queries.documents import ClauseWriter, FileRecord, load_readings, save_readings
from ..queries.items import Intake

_BATCH_BYTES = 6 * limits.MB
_DOCUMENT_OVERHEAD = 3000
"""What opening any document costs, in bytes of text."""
_SLOWNESS = {"docx": 8, "rtf": 4, "doc": 20, "odt": 40}
"""How much longer than text a byte of these takes. LibreOffice is started for each of the last two."""


def update_documents(
    store: Store,
    files: list[SourceFile],
    options: ReadOptions,
    *,
    alone: bool,
    map_batches: Mapper,
    progress: Callable[[str, int, int], None],
) -> list[FileRecord]:
    """Opens only changed files, and reads only content that is new. Gives a reading for every document."""
    former = load_readings(store)
    salt = fingerprint(options)[:8]
    by_file = defaultdict(list)
    for reading in former:
        by_file[reading.file, reading.stamp].append(reading)
    files = [file._replace(stamp=f"{file.stamp} {salt}") for file in files]
    readings = [reading for file in files for reading in by_file.get((file.name, file.stamp), ())]
    changed = [file for file in files if (file.name, file.stamp) not in by_file]
    results = {
        r.bytes_id: ReadOutcome(r.content_id, r.detail, r.language) for r in former if r.bytes_id is not None
    }
    contents = {reading.content_id for reading in former if reading.content_id is not None}

    opened: list[FileRecord] = []
    writer = ClauseWriter(store, contents)
    series, groups = uuid4().hex, _in_groups(_unread(changed, alone, salt, set(results), opened))
    batches = (Batch(series, number, documents) for number, documents in enumerate(groups))
    done = 0
    for batch in map_batches(partial(read_batch, options=options), batches):
        writer.add(batch.clauses, batch.wordings)
        results |= batch.outcomes
        done += len(batch.outcomes)
        progress("documents", done, max(len(changed), len(opened)))
    writer.flush()

    for reading in opened:
        outcome = {} if reading.bytes_id is None else results[reading.bytes_id]._asdict()
        readings.append(reading._replace(**outcome))
    readings.sort(key=lambda reading: (reading.name, reading.file))

    save_readings(store, readings, contents)
    return readings


def _unread(
    files: list[SourceFile], alone: bool, salt: str, known: set[int], opened: list[FileRecord]
) -> Iterator[Document]:
    """The documents whose bytes are new. Every one that is met is added to `opened`."""
    for file in fetched_ahead(files):
        for entry in entries(file, alone):
            try:
                check_ending(entry.name)
                data = entry.read(limits.DOCUMENT_BYTES)
            except InputError as error:
                # Without its stamp it is tried again: the cause may pass.
                stamp = "" if entry.name == file.name else file.stamp
                opened.append(FileRecord(file.name, stamp, entry.name, None, None, str(error)))
                continue
            bytes_id = content_id(f"{content_id(data)} {suffix(entry.name)} {salt}")
            opened.append(FileRecord(file.name, file.stamp, entry.name, bytes_id, None, ""))
            if bytes_id not in known:
                known.add(bytes_id)
                yield Document(bytes_id, entry.name, data)


def _in_groups(documents: Iterator[Document]) -> Iterator[list[Document]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document.data) * _SLOWNESS.get(suffix(document.name), 1) + _DOCUMENT_OVERHEAD
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def document_intake(readings: list[FileRecord]) -> list[Intake]:
    intake, first_with = [], {}
    for reading in readings:
        detail, *notes = reading.detail.split("\n")
        intake.append(Intake(reading.name, "skipped" if reading.content_id is None else "read", detail))
        first = first_with.setdefault(reading.content_id, reading.name)
        if reading.content_id is not None and first != reading.name:
            notes.append(f"A duplicate of {first}.")
        intake += [Intake(reading.name, "note", note) for note in notes]
    return intake
