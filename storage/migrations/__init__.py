"""Numbered migrations. Folder N takes a workspace from format N - 1 to format N.

Its `*.sql` files change the DuckDB state, and those in its `decisions` folder the SQLite file.
"""

from pathlib import Path

from ...core.errors import InputError

FOLDERS = sorted(Path(__file__).parent.glob("[0-9][0-9][0-9][0-9]"))
FORMAT = len(FOLDERS)

# The schemas come first; the other files of a folder do not depend on each other.
_FIRST = "runs.sql"


def check_format(found: int, path: Path) -> None:
    if found > FORMAT:
        raise InputError(
            f"{path} belongs to a newer Kinfold (workspace format {found}; this one reads up to {FORMAT}). "
            "Upgrade Kinfold to open it."
        )


def pending(found: int, part: str = "") -> list[tuple[int, str]]:
    """The number and the SQL of each migration after format `found`."""
    scripts = []
    for number, folder in enumerate(FOLDERS[found:], start=found + 1):
        files = sorted((folder / part).glob("*.sql"), key=lambda file: (file.name != _FIRST, file.name))
        scripts.append((number, "\n".join(file.read_text(encoding="utf-8") for file in files)))
    return scripts
