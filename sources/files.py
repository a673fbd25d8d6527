"""The files of a source: a folder, an archive or one file."""

import io
import os
import stat
import struct
import unicodedata
import zipfile
import zlib
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..core import limits
from ..core.errors import InputError, KinfoldError
from ..core.hashing import content_id, fingerprint
from .endings import DOCUMENT_ENDINGS, MAIL_ENDINGS

_HASHED_FILES, _HASHED_BYTES = 2000, 256 * limits.MB
_AHEAD, _AHEAD_BYTES = 16, 16 * limits.MB
_UNICODE_NAME, _UNICODE_PATH = 0x800, 0x7075
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
ENCRYPTED = "It is encrypted. Save a copy without a password."
_LITTER = frozenset({"thumbs.db", "desktop.ini", "__macosx", "$recycle.bin", "system volume information"})


class SourceFile(NamedTuple):
    """name: the path within the source. stamp: changes whenever the file does.

    fetch: downloads a file that is not on this machine.
    """

    name: str
    path: str
    size: int
    stamp: str
    fetch: Callable[[], bytes] | None = None


@dataclass
class Allowance:
    """How much more one file on disk may unpack to, at all depths together."""

    size: int
    members: int = limits.ARCHIVE_MEMBERS

    def spend(self, members: list[zipfile.ZipInfo]) -> None:
        self.take(sum(member.file_size for member in members), len(members))

    def take(self, size: int, members: int) -> None:
        self.size -= size
        self.members -= members
        if self.size < 0:
            raise InputError(
                f"It unpacks to over {limits.ARCHIVE_EXPANSION} times its size. Unpack it first."
            )
        if self.members < 0:
            raise InputError(f"It holds more than {limits.ARCHIVE_MEMBERS:,} files. Split it.")

    @classmethod
    def of(cls, size: int) -> "Allowance":
        return cls(max(limits.ARCHIVE_ALLOWANCE, size * limits.ARCHIVE_EXPANSION))


class Entry(NamedTuple):
    """A file on disk or inside another. `load` raises InputError with the reason when it cannot be had."""

    name: str
    size: int
    load: Callable[[], bytes]

    def read(self, most: int) -> bytes:
        if self.size > most:
            raise InputError(f"It has {limits.megabytes(self.size)}; the limit is {limits.megabytes(most)}.")
        return self.load()


def suffix(name: str) -> str:
    """The ending of a file name, in lower case and without its dot."""
    _, dot, ending = name.rpartition("/")[2].rpartition(".")
    return ending.lower() if dot else ""


def is_litter(name: str) -> bool:
    """Hidden files, Office lock files and what file managers leave behind."""
    return name.startswith((".", "~$")) or name.lower() in _LITTER


def list_files(source: Path, leave_out: Collection[Path] = ()) -> list[SourceFile]:
    """The files under `source` by name, without litter. A linked folder is entered once."""
    if not source.exists():
        raise KinfoldError(
            f"The source {source} is missing. Is its drive mounted? The last results are kept."
        )
    if not source.is_dir():
        return [_describe(source.name, str(source))]
    seen = {_identity(path) for path in (source, *leave_out) if path.exists()}
    left_out = {str(path.resolve()) for path in leave_out}
    files, folders = [], [("", str(source.resolve()))]
    for prefix, folder in folders:
        try:
            with os.scandir(folder) as listing:
                found = sorted(listing, key=lambda entry: (entry.is_symlink(), entry.name))
        except OSError as error:
            if not prefix:
                raise KinfoldError(f"The source {source} cannot be opened: {error.strerror}.") from None
            files.append(SourceFile(_printable(prefix), folder, 0, "closed"))
            continue
        for entry in found:
            if is_litter(entry.name) or entry.path in left_out:
                continue
            if not _is_folder(entry):
                files.append(_describe(prefix + entry.name, entry.path))
            elif (identity := _identity(Path(entry.path))) not in seen:
                seen.add(identity)
                folders.append((f"{prefix}{entry.name}/", entry.path))
    return sorted(files)


def _is_folder(entry: os.DirEntry[str]) -> bool:
    """A link that cannot be followed counts as a file, which then gives its reason."""
    try:
        return entry.is_dir()
    except OSError:
        return False


def _identity(folder: Path) -> str:
    return str(folder.resolve())


def _printable(name: str) -> str:
    return name if name.isascii() else os.fsencode(name).decode(errors="backslashreplace")


def _describe(name: str, path: str) -> SourceFile:
    try:
        found = os.stat(path)  # noqa: PTH116 (a Path for each file would double the cost of a listing)
    except OSError:
        return SourceFile(_printable(name), path, 0, "closed")
    return SourceFile(
        _printable(name), path, found.st_size, f"{found.st_size} {found.st_mtime_ns} {found.st_ctime_ns}"
    )


def state_of(files: list[SourceFile]) -> str:
    """Changes when any file does. A small source goes by content: saving it unchanged is nothing new."""
    is_small = len(files) <= _HASHED_FILES and sum(file.size for file in files) <= _HASHED_BYTES
    return fingerprint([(file.name, _content_of(file) if is_small else file.stamp) for file in files])


def _content_of(file: SourceFile) -> int | str:
    try:
        return content_id(_whole(file).load())
    except InputError:
        return file.stamp


def _whole(file: SourceFile) -> Entry:
    return Entry(file.name, file.size, file.fetch or partial(_load_file, Path(file.path)))


def fetched_ahead(files: Iterable[SourceFile]) -> Iterator[SourceFile]:
    """The same files, while the next few small documents among them are being downloaded."""
    waiting: deque[SourceFile] = deque()
    with ThreadPoolExecutor(_AHEAD) as pool:
        for file in files:
            if file.fetch and file.size <= _AHEAD_BYTES and suffix(file.name) in DOCUMENT_ENDINGS:
                file = file._replace(fetch=pool.submit(file.fetch).result)
            waiting.append(file)
            if len(waiting) > _AHEAD:
                yield waiting.popleft()
        yield from waiting


def _load_file(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError("It cannot be opened: it is a closed folder, or no ordinary file.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"It cannot be opened: {error.strerror}.") from None


def refused(name: str, reason: Exception) -> Entry:
    """An entry that gives its reason to whoever reads it."""

    def load() -> bytes:
        raise InputError(str(reason))

    return Entry(name, 0, load)


def entries(file: SourceFile, alone: bool = False) -> Iterator[Entry]:
    """The file itself, or all that an archive, e-mail or PDF holds. Nothing is written to disk.

    alone: the file is the whole source, so an archive's own name is no part of its members' names.
    """
    if suffix(file.name) == "zip" and (not file.fetch or file.size <= limits.TABLE_BYTES):
        prefix, archive = (
            "" if alone else f"{file.name}/",
            io.BytesIO(file.fetch()) if file.fetch else file.path,
        )
        return _unzip(file.name, archive, prefix, Allowance.of(file.size), 1)
    return unpack(_whole(file), Allowance.of(file.size), 0)


def unpack(entry: Entry, allowance: Allowance, depth: int) -> Iterator[Entry]:
    """The entry, then whatever is packed in it. An archive stands for its members only."""
    ending = suffix(entry.name)
    if ending not in ("zip", "pdf", *MAIL_ENDINGS):
        yield entry
        return
    try:
        if depth >= limits.NESTING + (ending == "pdf"):
            raise InputError(f"It is packed more than {limits.NESTING} deep. Unpack it first.")
        data = entry.read(limits.DOCUMENT_BYTES)
        if ending == "zip":
            yield from _unzip(entry.name, io.BytesIO(data), f"{entry.name}/", allowance, depth + 1)
            return
        with as_damage():
            attached = _attachments(ending, data)
        allowance.take(sum(len(content) for _, content in attached), len(attached))
    except InputError as error:
        yield refused(entry.name, error)
        return
    yield in_memory(entry.name, data)
    for name, (_, content) in zip(distinct_names([name for name, _ in attached]), attached, strict=True):
        yield from unpack(in_memory(f"{entry.name}/{name}", content), allowance, depth + 1)


def _attachments(ending: str, data: bytes) -> list[tuple[str, bytes]]:
    if ending in MAIL_ENDINGS:
        from .readers.mail import attachments

        return attachments(data)
    from .readers.pdf.annotations import pdf_attachments

    return pdf_attachments(data) if b"%PDF-" in data[:4096] else []


@contextmanager
def as_damage() -> Iterator[None]:
    """Parsers fail in many ways on broken files, and one such file must not stop the rest."""
    try:
        yield
    except (InputError, ImportError):
        raise
    except MemoryError:
        raise InputError("There is not enough memory to read it.") from None
    except Exception as error:
        raise InputError(
            f"It cannot be read, and may be damaged ({type(error).__name__}: {str(error)[:100]})."
        ) from error


def in_memory(name: str, data: bytes) -> Entry:
    return Entry(name, len(data), lambda: data)


def _unzip(
    name: str, file: str | io.BytesIO, prefix: str, allowance: Allowance, depth: int
) -> Iterator[Entry]:
    try:
        archive = open_zip(file)
        members = [member for member in archive.infolist() if not member.is_dir()]
        allowance.spend(members)
    except InputError as error:
        yield refused(name, error)
        return
    for inner, member in zip(distinct_names([*map(_member_name, members)]), members, strict=True):
        if not any(map(is_litter, inner.split("/"))):
            entry = Entry(prefix + inner, member.file_size, partial(read_member, archive, member))
            yield from unpack(entry, allowance, depth)


def _member_name(member: zipfile.ZipInfo) -> str:
    """macOS and Linux write UTF-8 without saying so, and some programs add it in a field of its own."""
    name, extra = member.filename, member.extra
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        if kind == _UNICODE_PATH and size > 5:
            return unicodedata.normalize("NFC", extra[9 : 4 + size].decode(errors="replace"))
        extra = extra[4 + size :]
    if not member.flag_bits & _UNICODE_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name)


def distinct_names(paths: list[str]) -> Iterator[str]:
    """The paths without roots or steps upwards; a repeated one is numbered."""
    taken: set[str] = set()
    copies: dict[str, int] = {}
    for path in paths:
        name = clean = "/".join(p for p in path.replace("\\", "/").split("/") if p.strip(".")) or "unnamed"
        while name in taken:
            copies[clean] = copies.get(clean, 1) + 1
            stem, dot, ending = clean.rpartition(".") if suffix(clean) else (clean, "", "")
            name = f"{stem} ({copies[clean]}){dot}{ending}"
        taken.add(name)
        yield name


def open_zip(file: str | io.BytesIO) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise InputError("It is damaged or incomplete.") from None
    except OSError as error:
        raise InputError(f"It cannot be opened: {error.strerror}.") from None


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Never more than the member's stated size."""
    if member.flag_bits & 1:
        raise InputError(ENCRYPTED)
    if stat.S_ISLNK(member.external_attr >> 16):
        raise InputError("It is only a link to another file.")
    try:
        with archive.open(member) as packed:
            return packed.read(member.file_size + 1)
    except NotImplementedError:
        raise InputError("It is packed by a method that cannot be read. Unpack it first.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError):
        raise InputError("It is damaged or incomplete.") from None


def refuse_encrypted_office(data: bytes) -> None:
    """Word and Excel wrap a file with a password in their old container format."""
    if data.startswith(OLD_OFFICE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise InputError(ENCRYPTED)
