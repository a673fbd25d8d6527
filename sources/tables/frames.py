"""Tables whose columns come with types: Parquet files, and a database's answers."""

import io
import json
from collections.abc import Iterator

import polars as pl

from ...core import limits
from ...core.errors import InputError
from ...core.phrases import listed
from .cells import exact_numbers
from .grids import check_cells, check_shape, check_text
from .names import usable_names
from .records import RawTable


def read_parquet(data: bytes) -> RawTable:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        # PyArrow refuses a footer that is nested too deep, and tells how many values the file claims.
        about = pq.read_metadata(pa.BufferReader(data))
        groups = map(about.row_group, range(about.num_row_groups))
        values = sum(group.column(n).num_values for group in groups for n in range(group.num_columns))
        check_cells(max(about.num_rows, values // 5), limits.CELL_EXPANSION * len(data))
        frame = pl.read_parquet(io.BytesIO(data))
    except (
        pl.exceptions.PolarsError,
        pl.exceptions.PanicException,
        pa.ArrowException,
        OSError,
        UnicodeError,
    ):
        raise InputError("It is damaged, or is not Parquet.") from None
    check_text(sum(map(_text_bytes, frame)), len(data))
    return from_frame(frame)


def _text_bytes(cells: pl.Series) -> int:
    if cells.dtype == pl.Struct:
        return sum(map(_text_bytes, cells.struct.unnest()))
    if cells.dtype in (pl.List, pl.Array):
        return _text_bytes(cells.explode())
    if cells.dtype in (pl.Categorical, pl.Enum):
        return int(cells.cat.len_bytes().cast(pl.Int64).sum())
    return (
        int(cells.cast(pl.Binary).bin.size().cast(pl.Int64).sum())
        if cells.dtype in (pl.String, pl.Binary)
        else 0
    )


def from_frame(frame: pl.DataFrame) -> RawTable:
    """Nested fields become columns named `outer.inner`."""
    flat = [pair for cells in frame for pair in _flattened(cells.name, cells.alias(""))]
    check_shape(0, len(flat), 0)
    given = dict(zip(usable_names(name for name, _ in flat), (cells for _, cells in flat), strict=True))
    notes = nested_note([name for name, cells in given.items() if _is_deep(cells.dtype)])
    if spans := [name for name, cells in given.items() if cells.dtype == pl.Duration]:
        notes.append(f"{', '.join(spans)}: The durations are in seconds.")
    return RawTable({name: _plain(cells) for name, cells in given.items()}, notes)


def nested_note(names: list[str]) -> list[str]:
    return (
        [f"Kept the nested values in {listed(names)} as JSON text, not as rows or columns."] if names else []
    )


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _flattened(name: str, cells: pl.Series) -> Iterator[tuple[str, pl.Series]]:
    if cells.dtype != pl.Struct:
        yield name, cells
        return
    for field in cells.struct.unnest():
        yield from _flattened(f"{name}.{field.name}", field.alias(""))


def _is_deep(dtype: pl.DataType) -> bool:
    if isinstance(dtype, pl.List | pl.Array):
        return dtype.inner.is_nested() or dtype.inner in (pl.Binary, pl.Duration)
    return dtype.is_nested()


def _plain(cells: pl.Series) -> pl.Series:
    """One of the few types that every later stage knows."""
    dtype = cells.dtype
    if _is_deep(dtype):
        return pl.Series(
            [None if cell is None else as_json(cell) for cell in cells.to_list()], dtype=pl.String
        )
    if isinstance(dtype, pl.List | pl.Array):
        return cells.cast(pl.List(pl.String))
    if dtype.is_integer() or (dtype.is_decimal() and (cells == cells.round()).all()):
        whole = cells.cast(pl.Int64, strict=False)
        return whole if whole.count() == cells.count() else cells.cast(pl.String).str.replace(r"\.0+$", "")
    if dtype.is_decimal():
        return exact_numbers(cells.cast(pl.String))
    if dtype.is_float():
        numbers = (cells if dtype == pl.Float64 else cells.cast(pl.String)).cast(pl.Float64)
        return numbers.set(~numbers.is_finite().fill_null(True), None)
    if dtype == pl.Datetime:
        return cells.dt.cast_time_unit("us")
    if dtype == pl.Duration:
        return cells.dt.total_microseconds() / 1e6
    if dtype == pl.Time:
        return cells.dt.to_string("%H:%M:%S%.f").str.replace(r"^(..:..):00$", "$1")
    if dtype == pl.Binary:
        return cells.bin.encode("hex")
    return cells if dtype in (pl.Boolean, pl.Date) else cells.cast(pl.String)
