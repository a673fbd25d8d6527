"""Users' text inside SQL. DuckDB, SQLite and PostgreSQL quote alike."""


def quote(name: str) -> str:
    """An identifier that stays one, whatever it contains."""
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    """A string constant, for the few statements that take no parameter."""
    return "'" + text.replace("'", "''") + "'"
