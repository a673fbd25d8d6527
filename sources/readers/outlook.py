"""Outlook's MSG files, as the e-mails that they stand for. The format is described in [MS-OXMSG]."""

import io
import struct
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.utils import format_datetime

import compressed_rtf
import olefile

from ...core import limits
from ...core.errors import InputError
from ..text import decode

_SUBJECT, _SENDER, _TO, _CC = "0037", "0C1A", "0E04", "0E03"
_SENDER_ADDRESSES, _FILE_NAMES = ("5D01", "0C1F"), ("3707", "3704", "3001")
_BODY, _RTF_BODY, _HTML_BODY = "1000", "1009", "1013"
_FILE, _FILE_TYPE, _CONTENT_ID = "3701", "370E", "3712"
_SENT, _CODE_PAGE, _HTML_CODE_PAGE = 0x0039, 0x3FFD, 0x3FDE
_ATTACHED_MESSAGE = "__substg1.0_3701000D"


def outlook_message(data: bytes) -> EmailMessage:
    with olefile.OleFileIO(io.BytesIO(data)) as file:
        if not file.exists("__properties_version1.0"):
            raise InputError("It is not an Outlook message.")
        return _OutlookFolder(file, []).message()


class _OutlookFolder:
    """The properties of a message or of an attachment. Each is a stream, but for numbers and times."""

    def __init__(self, file: olefile.OleFileIO, path: list[str]) -> None:
        self._file, self._path = file, path
        table = self._stream("__properties_version1.0")[24 if path else 32 :]
        rows = struct.iter_unpack("<2xH4xQ", table[: len(table) // 16 * 16])
        self._numbers: dict[int, int] = {} if len(path) % 2 else dict(rows)

    def message(self) -> EmailMessage:
        if len(self._path) > 2 * limits.NESTING:
            raise InputError(f"It is packed more than {limits.NESTING} deep. Unpack it first.")
        message = EmailMessage()
        address = next((own for own in map(self._text, _SENDER_ADDRESSES) if "@" in own), "")
        sent = self._numbers.get(_SENT)
        headers = {
            "Subject": self._text(_SUBJECT),
            "From": f'"{self._text(_SENDER)}" <{address}>' if address else self._text(_SENDER),
            "To": self._text(_TO).replace(";", ","),
            "Cc": self._text(_CC).replace(";", ","),
            "Date": format_datetime(datetime(1601, 1, 1, tzinfo=UTC) + timedelta(0, sent // 10**7))
            if sent
            else "",
        }
        for name, value in headers.items():
            if value:
                message[name] = " ".join(value.split())
        self._set_body(message)
        inside = [own for own in self._file.listdir(streams=False, storages=True) if own[:-1] == self._path]
        for path in inside:
            if path[-1].startswith("__attach"):
                _OutlookFolder(self._file, path).attach_to(message)
        return message

    def attach_to(self, message: EmailMessage) -> None:
        name = " ".join(next(filter(None, map(self._text, _FILE_NAMES)), "attachment").split())
        if self._file.exists("/".join([*self._path, _ATTACHED_MESSAGE, "__properties_version1.0"])):
            inner = _OutlookFolder(self._file, [*self._path, _ATTACHED_MESSAGE]).message()
            message.add_attachment(inner, filename=name)
            return
        main, _, sub = self._text(_FILE_TYPE).partition("/")
        if not sub or main in ("multipart", "message"):
            main, sub = "application", "octet-stream"
        disposition = "inline" if self._text(_CONTENT_ID) else "attachment"
        message.add_attachment(self._bytes(_FILE), main, sub, filename=name, disposition=disposition)

    def _set_body(self, message: EmailMessage) -> None:
        """The richest of the three that it may have."""
        if html := self._text(_HTML_BODY) or self._decoded(self._bytes(_HTML_BODY), _HTML_CODE_PAGE):
            message.set_content(html, "html")
        elif packed := self._bytes(_RTF_BODY):
            message.set_content(compressed_rtf.decompress(packed), "text", "rtf")
        else:
            message.set_content(self._text(_BODY))

    def _text(self, tag: str) -> str:
        wide = self._stream(f"__substg1.0_{tag}001F").decode("utf-16-le", "replace")
        return (wide or self._decoded(self._stream(f"__substg1.0_{tag}001E"), _CODE_PAGE)).rstrip("\0")

    def _bytes(self, tag: str) -> bytes:
        return self._stream(f"__substg1.0_{tag}0102")

    def _decoded(self, data: bytes, tag: int) -> str:
        return decode(data, _encoding(self._numbers.get(tag, 1252) & 0xFFFF))[0]

    def _stream(self, name: str) -> bytes:
        path = "/".join([*self._path, name])
        return self._file.openstream(path).read() if self._file.exists(path) else b""


def _encoding(code_page: int) -> str:
    if 28590 < code_page < 28607:
        return f"iso8859-{code_page - 28590}"
    others = {20127: "ascii", 20866: "koi8-r", 50220: "iso2022_jp", 51932: "euc-jp", 51949: "euc-kr"}
    return others.get(code_page, f"cp{code_page}")
