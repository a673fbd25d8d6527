"""The ingest stage: files to clauses, or rows to typed columns."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.errors import InputError, KinfoldError
from ..core.phrases import figure, listed, plural
from ..sources.files import SourceFile, list_files, state_of
from ..sources.readers.ocr import tesseract
from .stage import Job, Stage, StageResult

if TYPE_CHECKING:
    from ..services.record_intake import Records
    from ..sources.tables.records import Column
    from ..storage.items import Intake, Turnover

_WEIGHTY_GUESSES = ("encoding", "header_row", "footer_rows", "decimal", "date_order")


def _source(job: Job) -> Path:
    return job.workspace.resolve(job.settings.path)


def _labels(job: Job) -> Path | None:
    return job.workspace.resolve(job.settings.ingest.labels) if job.settings.ingest.labels else None


def _files(job: Job) -> list[SourceFile]:
    """The source's files, but for the labels and Kinfold's own."""
    source, own, labels = _source(job), job.workspace, _labels(job)
    leave_out = [own.root, own.private, own.results_path, own.decisions_path, own.root / "kinfold.toml"]
    files = list_files(source, leave_out + ([labels] if labels else []))
    if not files:
        raise KinfoldError(f"The source {source} is empty. Is its drive mounted? The last results are kept.")
    return files


def reads(job: Job) -> Any:
    source, labels = _source(job), _labels(job)
    # A database's latest changes may be only in its log.
    beside = [path for path in (labels, source.with_name(f"{source.name}.wal")) if path and path.exists()]
    files = _files(job) + [file for path in beside for file in list_files(path)]
    settings = job.settings.model_dump(include={"id", "target", "group", "ignore", "ingest"})
    return settings, state_of(files), bool(tesseract())


def compute(job: Job) -> StageResult:
    from ..sources.kinds import holds_documents
    from ..storage.items import save_intake

    files = _files(job)
    ingest = _ingest_documents if holds_documents(files, job.settings.ingest) else _ingest_records
    found, records, turnover = ingest(job, files)
    save_intake(job.store, records.intake)
    return StageResult(
        rows=turnover.new,
        summary=[
            found,
            *_skipped(records.intake),
            *_guessed_encoding(records.intake),
            *_column_findings(records.columns),
        ],
        hints=_hints(records.intake),
    )


def _ingest_documents(job: Job, files: list[SourceFile]) -> "tuple[str, Records, Turnover]":
    import polars as pl

    from ..services.document_intake import document_intake, update_documents
    from ..services.labels import read_labels
    from ..services.record_intake import Records
    from ..sources.documents import ReadOptions
    from ..storage import documents, items

    store, settings, labels = job.store, job.settings, _labels(job)
    if labels and not labels.exists():
        raise InputError(f"The labels file {labels} is missing.")
    if not labels and (named := settings.target or settings.group or settings.id):
        raise InputError(f"Documents have no column {named!r}. Give them columns with --labels FILE.")
    if job.fresh:
        documents.clear_documents(store)
    options = ReadOptions(settings.ingest.encoding, settings.ingest.ocr_language, bool(tesseract()))
    readings = update_documents(
        store, files, options, alone=_source(job).is_file(), map_batches=job.map, progress=job.progress
    )
    read = [reading for reading in readings if reading.content_id is not None]
    if not read:
        reason = f"{readings[0].name}: {readings[0].detail}" if readings else "It holds no files."
        raise InputError(
            reason if len(readings) == 1 else f"No document in {_source(job)} can be read. {reason}"
        )
    names = [reading.name for reading in read]
    records = read_labels(labels, names, settings) if labels else Records([], len(names), [])
    records.intake[:0] = document_intake(readings)

    items.save_source(store, "documents", _habits(job, records))
    listing = pl.DataFrame({"name": names, "content_id": [reading.content_id for reading in read]})
    unreadable = [reading.name for reading in readings if reading.content_id is None]
    keys = [["name", "content_id"], ["content_id"], ["name"]]
    turnover = items.update_items(store, listing, keys, "document", unreadable)
    _save_columns(job, records, turnover)
    return (
        f"Read {plural(len(read), 'document')} with {plural(documents.count_clauses(store), 'clause')}.",
        records,
        turnover,
    )


def _ingest_records(job: Job, files: list[SourceFile]) -> "tuple[str, Records, Turnover]":
    import polars as pl

    from ..services.record_intake import read_records
    from ..sources.tables.identity import content_ids, record_names
    from ..storage import documents, items
    from ..storage.features import id_column

    job.progress("tables", 0, 1)
    records = read_records(_source(job), files, job.settings)
    columns, height = records.columns, records.height
    baskets = next((column.values for column in columns if column.type == "items"), None)
    listing = pl.DataFrame(
        {"name": record_names(columns, height), "content_id": content_ids(columns, height)}
    )
    key = next((column.name for column in columns if column.role == "id"), None)
    by_name = key is not None and key == id_column(job.store)

    documents.clear_documents(job.store)
    items.save_source(job.store, "table" if baskets is None else "baskets", _habits(job, records))
    noun = "record" if baskets is None else "basket"
    turnover = items.update_items(job.store, listing, [["name" if by_name else "content_id"]], noun)
    _save_columns(job, records, turnover)
    job.progress("tables", 1, 1)
    if baskets is None:
        return f"Read {plural(height, noun)} with {plural(len(columns), 'column')}.", records, turnover
    distinct = baskets.explode().drop_nulls().n_unique()
    return f"Read {plural(height, noun)} with {plural(distinct, 'different item')}.", records, turnover


def _habits(job: Job, records: "Records") -> Any:
    from ..storage.items import Habits

    settings = job.settings.ingest
    conventions = {column.convention for column in records.columns} | {settings.decimal, settings.date_order}
    return Habits(sorted(filter(None, conventions)), settings.model_dump_json())


def _save_columns(job: Job, records: "Records", turnover: "Turnover") -> None:
    from ..storage.items import save_columns

    declared = [(c.name, c.type, c.role, c.low, c.high) for c in records.columns]
    save_columns(job.store, turnover.item_ids, declared, [column.values for column in records.columns])


def _skipped(intake: "list[Intake]") -> list[str]:
    skipped = [row for row in intake if row.outcome == "skipped"]
    lines = [f"Skipped {row.source}: {row.detail}" for row in skipped[:3]]
    return lines + ([f"Skipped {plural(len(skipped) - 3, 'more file')}."] if len(skipped) > 3 else [])


def _guessed_encoding(intake: "list[Intake]") -> list[str]:
    from ..sources.text import GUESSED_ENCODING

    guessed = [row for row in intake if GUESSED_ENCODING in row.detail]
    more = f" and {plural(len(guessed) - 1, 'more file')}" if len(guessed) > 1 else ""
    return [f"{row.source}{more}: {row.detail}" for row in guessed[:1]]


def _hints(intake: "list[Intake]") -> list[str]:
    """Names the settings that were guessed, where a wrong guess would change what was read."""
    notes = " ".join(row.detail for row in intake if row.outcome == "note")
    guessed = [name for name in _WEIGHTY_GUESSES if f"ingest.{name}" in notes]
    if not guessed and all(row.outcome != "skipped" for row in intake):
        return []
    what = f"what was guessed for {listed(guessed)}" if guessed else "what became of each file"
    return [f'See {what} with: kinfold sql "FROM intake"']


def _column_findings(columns: "list[Column]") -> list[str]:
    lines = [_describe_target(column) for column in columns if column.role == "target"]
    left_out = [f"{c.name} ({c.role})" for c in columns if c.role in ("identifier", "constant", "empty")]
    if left_out:
        lines.append(f"Left out of the analysis: {listed(left_out)}.")
    lines += [
        f"Rows that share one {c.name} count as one piece of evidence." for c in columns if c.role == "group"
    ]
    if extreme := [_extreme(column) for column in columns if column.low is not None]:
        lines.append(f"Extreme values, which are kept but set no scale: {listed(extreme, 5)}.")
    return lines


def _extreme(column: "Column") -> str:
    lowest, highest = column.values.drop_nulls().sort()[[0, -1]]
    return (
        f"{column.name} up to {figure(highest)}"
        if highest > column.high
        else f"{column.name} down to {figure(lowest)}"
    )


def _describe_target(column: "Column") -> str:
    counts = (
        column.values.drop_nulls()
        .alias("value")
        .value_counts()
        .sort("count", "value", descending=[True, False])
    )
    if column.type == "number" and counts.height > 20:
        lowest, highest = counts["value"].sort()[[0, -1]]
        classes = f"{counts.height:,} different numbers from {figure(lowest)} to {figure(highest)}"
    else:
        classes = listed([f"{value} ({count:,})" for value, count in counts.iter_rows()])
    unknown = f"; {column.values.null_count():,} without a value" if column.values.has_nulls() else ""
    return f"Target {column.name}: {classes}{unknown}."


STAGE = Stage(name="ingest", version=1, needs=(), reads=reads, compute=compute)
