"""Bringing a dataset's items up to date with its source."""

import polars as pl

from ....core.errors import InputError
from ....core.phrases import plural
from ....core.settings import DatasetSettings
from ....sources.connectors import FileSource
from ....sources.formats import ReadOptions, installed_programs
from ....sources.kinds import holds_documents
from ....sources.tables.identity import content_ids, key_column, record_names
from ....sources.tables.zones import zone_habits
from ...checks.steps import Checks
from ...job import Job
from ..queries import documents, items
from ..queries.items import Turnover
from .documents import document_intake, update_documents
from .labels import read_labels
from .records import Records, Untyped, as_records, read_untyped


def update_items(job: Job, version: int) -> tuple[str, Records, Turnover]:
    """Stores the items and the intake. Returns a sentence on what was read, the columns, and what is new."""
    source, checks = job.feed.source, Checks(job, version)
    known = () if job.fresh else documents.read_files(job.store)
    if isinstance(source, FileSource) and holds_documents(source.files, job.settings.ingest, known):
        found, records, turnover = _ingest_documents(job, source, checks)
    else:
        found, records, turnover = _ingest_records(job, checks)
    items.save_intake(job.store, records.intake)
    return found, records, turnover


def _ingest_documents(job: Job, source: FileSource, checks: Checks) -> tuple[str, Records, Turnover]:
    store, settings, labels = job.store, job.settings, job.feed.labels
    if not labels and settings.derived:
        raise InputError("Documents have no columns to derive from. Give them some with --labels FILE.")
    if not labels and (named := settings.target or settings.group or settings.id):
        raise InputError(f"Documents have no column {named!r}. Give them columns with --labels FILE.")
    if job.fresh:
        documents.clear_documents(store)
    options = ReadOptions(settings.ingest.encoding, settings.ingest.ocr_language, installed_programs())
    readings = update_documents(
        store, source.files, options, alone=source.is_one_file, map_batches=job.map, progress=job.progress
    )
    read = [reading for reading in readings if reading.content_id is not None]
    if not read:
        reason = f"{readings[0].name}: {readings[0].detail}" if readings else "It holds no files."
        raise InputError(
            reason if len(readings) == 1 else f"No document in {source.address} can be read. {reason}"
        )
    names = [reading.name for reading in read]
    records = read_labels(labels, names, settings) if labels else Records([], len(names), [])
    records.intake[:0] = document_intake(readings)

    listing = pl.DataFrame({"name": names, "content_id": [reading.content_id for reading in read]})
    checks.documents(listing, records)
    items.save_source(store, "documents", _habits(job, records))
    unreadable = [reading.name for reading in readings if reading.content_id is None]
    keys = [["name", "content_id"], ["content_id"], ["name"]]
    turnover = items.update_items(store, listing, keys, "document", unreadable)
    _save_columns(job, records, turnover)
    return (
        f"Read {plural(len(read), 'document')} with {plural(documents.count_clauses(store), 'clause')}.",
        records,
        turnover,
    )


def _ingest_records(job: Job, checks: Checks) -> tuple[str, Records, Turnover]:
    job.progress("tables", 0, 1)
    records = _checked_records(job, checks)
    columns, height = records.columns, records.height
    baskets = next((column.values for column in columns if column.type == "items"), None)
    listing = pl.DataFrame(
        {"name": record_names(columns, height), "content_id": content_ids(columns, height)}
    )
    if key := key_column(columns):
        listing = listing.with_columns(key=key.values.cast(pl.String))

    documents.clear_documents(job.store)
    items.save_source(job.store, "table" if baskets is None else "baskets", _habits(job, records))
    noun = "record" if baskets is None else "basket"
    turnover = items.update_items(
        job.store, listing, [["content_id"], ["key"]] if key else [["content_id"]], noun
    )
    _save_columns(job, records, turnover)
    job.progress("tables", 1, 1)
    if baskets is None:
        return f"Read {plural(height, noun)} with {plural(len(columns), 'column')}.", records, turnover
    distinct = baskets.explode().drop_nulls().n_unique()
    return f"Read {plural(height, noun)} with {plural(distinct, 'different item')}.", records, turnover


def _checked_records(job: Job, checks: Checks) -> Records:
    source, settings = job.feed.source, job.settings
    untyped = read_untyped(source, settings.ingest)
    try:
        records = as_records(source.name, untyped, settings)
    except InputError:
        # A target that is gone or empty is a broken feed before it is a wrong setting.
        if not settings.ingest.basket:
            checks.records(as_records(source.name, untyped, _undemanding(settings, untyped)))
        raise
    checks.records(records)
    return records


def _undemanding(settings: DatasetSettings, untyped: Untyped) -> DatasetSettings:
    """The settings without those that a broken table may fail to meet."""
    names = untyped.table.columns
    ingest = settings.ingest.model_copy(update={"types": {}, "keep": []})
    kept = {"id": settings.id if settings.id in names else None, "ingest": ingest}
    ignore = [name for name in settings.ignore if name in names]
    return settings.model_copy(
        update={"target": None, "group": None, "ignore": ignore, "derived": {}, **kept}
    )


def _habits(job: Job, records: Records) -> items.Habits:
    settings = job.settings.ingest
    conventions = {column.convention for column in records.columns} | {settings.decimal, settings.date_order}
    conventions |= zone_habits(records.columns)
    return items.Habits(sorted(filter(None, conventions)), settings.model_dump_json())


def _save_columns(job: Job, records: Records, turnover: Turnover) -> None:
    declared = [(c.name, c.type, c.role, c.low, c.high) for c in records.columns]
    items.save_derivations(job.store, {c.name: c.derivation for c in records.columns if c.derivation})
    items.save_columns(job.store, turnover.item_ids, declared, [column.values for column in records.columns])
