"""Writing the file that a user names, in the format that its ending names."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import BinaryIO, TypeVar

from ...core.errors import InputError
from ...core.phrases import listed
from ...storage.files import replacing

Subject = TypeVar("Subject")


def require_folder(path: Path) -> None:
    if not path.parent.is_dir():
        raise InputError(f"The folder {path.parent} does not exist. Make it, or choose another with -o.")


def write_file(
    subject: Subject, path: Path, writers: Mapping[str, Callable[[Subject, BinaryIO], object]]
) -> None:
    """If the writer fails, an earlier file of that name stays as it was."""
    if (write := writers.get(path.suffix.lower())) is None:
        raise InputError(f"This cannot be written as {path.name}. The endings are {listed(list(writers))}.")
    require_folder(path)
    with replacing(path) as draft, draft.open("wb") as file:
        write(subject, file)


def from_bytes(render: Callable[[Subject], bytes]) -> Callable[[Subject, BinaryIO], object]:
    return lambda subject, file: file.write(render(subject))


def from_text(render: Callable[[Subject], str]) -> Callable[[Subject, BinaryIO], object]:
    return lambda subject, file: file.write(render(subject).encode())
