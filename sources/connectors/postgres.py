"""A table or a query in PostgreSQL, through ADBC, in one read-only transaction."""

import os
from urllib import parse

import polars as pl
import pyarrow as pa
from adbc_driver_postgresql import dbapi

from ...core.addresses import last_part
from ...core.errors import InputError, KinfoldError, UnreachableError
from ...core.hashing import fingerprint
from ...core.secrets import reveal
from ...core.settings.ingest import IngestSettings
from ..tables.cells import exact_numbers
from ..tables.names import usable_names
from .base import Database

_OPTIONS = {
    "connect_timeout": "20",
    "keepalives_idle": "30",
    "keepalives_interval": "10",
    "keepalives_count": "3",
}
"""A server that has gone silent ends the run within a minute, however long a query may take."""
_AS_THEY_ARE = (
    "smallint",
    "integer",
    "bigint",
    "real",
    "double precision",
    "boolean",
    "text",
    "character varying",
)
_REFUSALS = ("authentication failed", "no password supplied", "does not exist", "pg_hba.conf", "invalid ")
_PASSING_STATES = ("08", "40", "53", "57")
"""Classes of SQLSTATE: the connection, a conflict, resources, and a server that is stopping."""
_TABLES = """
    SELECT nspname::text, relname::text FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
    WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname !~ '^pg_' AND nspname <> 'information_schema'
"""


class Postgres(Database):
    def __init__(self, address: str, settings: IngestSettings) -> None:
        super().__init__(last_part(address) or "database", address, settings)

    def _state(self) -> str:
        """No cheaper sign is right for every query. The rows are fetched once, in any order."""
        rows = self.frame
        return fingerprint(str(rows.schema), rows.height, rows.hash_rows().sum())

    def _read(self) -> pl.DataFrame:
        password = reveal(self.settings.credentials) if self.settings.credentials else None
        connected = False
        try:
            with dbapi.connect(self._uri(password)) as connection, connection.cursor() as cursor:
                connected = True
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                tables = [] if self.settings.query else cursor.execute(_TABLES).fetchall()
                return _fetched(cursor, self._select(tables, "public"))
        except (dbapi.Error, OSError, pa.ArrowException) as error:
            raise self._fault(error, connected, password or os.environ.get("PGPASSWORD")) from None

    def _uri(self, password: str | None) -> str:
        """Of two values for one option, libpq takes the later, so the user's own come last."""
        server, _, own = self.address.partition("?")
        options = _OPTIONS | {"application_name": "kinfold"} | ({"password": password} if password else {})
        return f"{server}?{parse.urlencode(options, quote_via=parse.quote)}&{own}".rstrip("&")

    def _fault(self, error: BaseException, connected: bool, password: str | None) -> KinfoldError:
        # Closing a lost connection fails too, and the first error is the telling one.
        while (earlier := error.__context__) and isinstance(
            earlier, dbapi.Error | OSError | pa.ArrowException
        ):
            error = earlier
        cause = str(error).strip().partition("\n")[0]
        for secret in (parse.quote(password, safe=""), password) if password else ():
            cause = cause.replace(secret, "***")
        cause = cause.rpartition("ERROR:")[2].rpartition("FATAL:")[2].rpartition("[libpq]")[2].strip(" .")
        state = getattr(error, "sqlstate", None) or ("XX" if "ERROR:" in str(error) else "08")
        if not state.startswith(_PASSING_STATES) if connected else any(map(cause.__contains__, _REFUSALS)):
            return InputError(f"{self.address}: {cause}.")
        return UnreachableError(f"{self.address} could not be read: {cause}. The last results are kept.")


def _fetched(cursor: dbapi.Cursor, select: str) -> pl.DataFrame:
    """Columns go by number, since a join may give two the same name."""
    names = cursor.adbc_execute_schema(f"SELECT * FROM ({select}\n) source").names
    numbered = [f"c{number}" for number in range(len(names))]
    source = f"({select}\n) source({', '.join(numbered)})"
    types = ", ".join(f"pg_typeof({column})::text AS {column}" for column in numbered)
    nothing = f"(SELECT) one LEFT JOIN (SELECT * FROM {source} LIMIT 0) source ON true"
    kinds = dict(zip(numbered, cursor.execute(f"SELECT {types} FROM {nothing}").fetchall()[0], strict=True))
    columns = ", ".join(f"{_portable(column, kind)} AS {column}" for column, kind in kinds.items())
    frame = pl.DataFrame(cursor.execute(f"SELECT {columns} FROM {source}").fetch_arrow_table())
    typed = (_typed(cells, kind) for cells, kind in zip(frame, kinds.values(), strict=True))
    return pl.DataFrame([cells.alias(name) for name, cells in zip(usable_names(names), typed, strict=True)])


def _portable(column: str, kind: str) -> str:
    """The driver gives types that it does not know as raw bytes, so those come as text."""
    if kind in _AS_THEY_ARE or kind == "time without time zone":
        return column
    if kind == "date" or (kind.startswith("timestamp") and not kind.endswith("]")):
        return f"CASE WHEN isfinite({column}) THEN {column} END"
    if kind == "interval":
        return f"(extract(epoch FROM {column}) * 1e6)::bigint"
    return f"{column}::" + (
        "numeric::text" if kind == "money" else "text[]" if kind.endswith("]") else "text"
    )


def _typed(cells: pl.Series, kind: str) -> pl.Series:
    if kind in ("numeric", "money"):
        return exact_numbers(cells.replace(["NaN", "Infinity", "-Infinity"], None))
    return cells.cast(pl.Duration("us")) if kind == "interval" else cells
