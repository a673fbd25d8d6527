import pytest

from kinfold.core.errors import InputError
from kinfold.storage.publishing import publish
from kinfold.storage.query import user_query
from kinfold.storage.views import views


@pytest.fixture
def published(workspace):
    with workspace.writing("a") as store:
        publish(workspace, store.connection)
    return workspace


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM store.items",
        "SELECT 1; SELECT 2",
        "COPY (SELECT 1) TO '{folder}/leak.csv'",
        "COPY (SELECT 1) TO '{folder}/results.duckdb' (FORMAT csv)",
        "WITH done AS (COPY (SELECT 1) TO '{folder}/leak.csv') SELECT 1",
        "FROM read_text('{folder}/secret.txt')",
        "FROM glob('{folder}/*')",
        "ATTACH '{folder}/private/state.duckdb'",
        "SET enable_external_access = true",
        "SELECT 1'); COPY (SELECT 1) TO '{folder}/leak.csv'; --",
    ],
)
def test_a_query_touches_no_file(published, sql):
    (published.root / "secret.txt").write_text("secret")
    before = {path: path.read_bytes() for path in published.root.iterdir() if path.is_file()}
    with pytest.raises(InputError), user_query(published, sql.format(folder=published.root)) as result:
        result.fetchall()
    assert {path: path.read_bytes() for path in published.root.iterdir() if path.is_file()} == before


def test_an_endless_query_is_stopped(published):
    endless = "SELECT sum(hash(range)) FROM range(1_000_000_000_000)"
    with (
        pytest.raises(InputError, match="longer than 1 s"),
        user_query(published, endless, seconds=1) as result,
    ):
        result.fetchall()


def test_every_view_and_column_has_a_comment(published):
    sql = """
        SELECT view_name, v.comment, c.comment FROM duckdb_views() v
        JOIN duckdb_columns() c ON c.table_oid = v.view_oid
        WHERE v.database_name = 'results' AND NOT v.internal
    """
    with user_query(published, sql) as result:
        rows = result.fetchall()
    assert {name for name, *_ in rows} == set(views())
    assert all(about and meaning for _, about, meaning in rows)


def test_downloads_are_off(published):
    with user_query(
        published, "SELECT value FROM duckdb_settings() WHERE name LIKE 'auto%_known_extensions'"
    ) as result:
        assert result.fetchall() == [("false",), ("false",)]


def test_a_pivot_is_a_query_but_carries_no_other_statement(analysed):
    pivot = "PIVOT (SELECT 'é;' AS a, 1 AS n) ON a USING sum(n)"
    with user_query(analysed, f"{pivot};") as result:
        assert (result.columns, result.fetchall()) == (["é;"], [(1,)])
    log = f"{analysed.results_path}.wal"
    for sql in (f"{pivot}); CREATE TEMP TABLE t AS (SELECT 1", f"WITH c AS (COPY items TO '{log}') {pivot}"):
        with pytest.raises(InputError), user_query(analysed, sql):
            pass
