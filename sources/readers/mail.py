"""E-mails, and web pages saved in their format. Each attachment is a document of its own."""

import base64
import codecs
import quopri
import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import EmailMessage
from mimetypes import guess_extension
from typing import cast

from ...core.errors import InputError
from ..endings import DOCUMENT_ENDINGS, IMAGE_ENDINGS
from ..files import OLD_OFFICE, suffix
from ..text import decode
from .notes import Notes

_BODIES = ("text/plain", "text/html", "text/rtf")
_SIGNATURES = ("application/pkcs7-signature", "application/x-pkcs7-signature", "application/pgp-signature")
_ENDINGS = {
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
    "application/vnd.oasis.opendocument.text": ".odt",
    "application/vnd.ms-outlook": ".msg",
    "application/rtf": ".rtf",
    "text/rtf": ".rtf",
    "message/rfc822": ".eml",
}
"""Python knows these only where the system lists them."""
_SIGNS = {b"%PDF-": ".pdf", b"{\\rtf": ".rtf", b"PK\x03\x04": ".docx", OLD_OFFICE: ".doc"}
_ENCODED_FILE = re.compile(r"(?m)^begin [0-7]{3} .*\n(?:[!-`][ -`]*\r?\n)+end\b")


def _message(data: bytes) -> EmailMessage:
    if data.startswith(OLD_OFFICE):
        from .outlook import outlook_message

        return outlook_message(data)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = decode(data)[0].encode()
    try:
        message = message_from_bytes(data.removeprefix(codecs.BOM_UTF8).lstrip(), policy=policy.default)
    except (MessageError, RecursionError):
        raise InputError("It is damaged.") from None
    if not message.keys():
        raise InputError("It is not an e-mail: it has no header." if data.strip() else "It is empty.")
    return cast(EmailMessage, message)


def _leaves(part: EmailMessage) -> Iterator[EmailMessage]:
    """Of alternatives, the body that a mail program shows: the last that has any text."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    inner = [list(_leaves(cast(EmailMessage, own))) for own in part.iter_parts()]
    filled = [own for own in inner if any(_is_body(leaf) and _content(leaf).strip() for leaf in own)]
    for own in inner:
        is_shown = part.get_content_subtype() != "alternative" or own in filled[-1:]
        yield from (leaf for leaf in own if is_shown or not _is_body(leaf))


def _is_body(part: EmailMessage) -> bool:
    return part.get_content_type() in _BODIES and not part.is_attachment() and not part.get_filename()


def _content(part: EmailMessage) -> bytes:
    if not part.is_multipart():
        return cast(bytes, part.get_payload(decode=True)) or b""
    whole = b"".join(inner.as_bytes() for inner in cast(list[EmailMessage], part.get_payload()))
    # The standard forbids encoding an attached message, so Python does not decode one.
    match str(part.get("Content-Transfer-Encoding", "")).strip().lower():
        case "base64":
            return base64.b64decode(whole + b"==")
        case "quoted-printable":
            return quopri.decodestring(whole)
    return whole


def mail_text(data: bytes, encoding: str | None, notes: Notes) -> str:
    """The subject as a title, who wrote to whom and when, and the body."""
    message = _message(data)
    subject = " ".join(str(message.get("subject", "")).split())
    envelope = " | ".join(
        f"{name}: {message[name]}" for name in ("From", "To", "Cc", "Date") if message[name]
    )
    paragraphs = [f"# {subject}" if subject else "", envelope, _bodies(message, encoding, notes)]
    return "\n\n".join(filter(None, paragraphs)).encode(errors="replace").decode()


def web_archive_text(data: bytes, encoding: str | None, notes: Notes) -> str:
    """An MHTML file. The parts after its first are what that page refers to."""
    return _body(next(filter(_is_body, _leaves(message := _message(data))), message), encoding, notes)


def _bodies(message: EmailMessage, encoding: str | None, notes: Notes) -> str:
    parts = list(_leaves(message))
    if any(part.get_content_maintype() == "multipart" for part in parts):
        raise InputError("It is damaged: its parts cannot be told apart.")
    if any(part.get_content_subtype().endswith(("pkcs7-mime", "pgp-encrypted")) for part in parts):
        notes.unread(
            "its encrypted or sealed content", remedy="Open it in a mail program, and save the text."
        )
    return "\n\n".join(_body(part, encoding, notes) for part in parts if _is_body(part))


def _body(part: EmailMessage, encoding: str | None, notes: Notes) -> str:
    from .rtf.groups import rtf_text
    from .web.page import html_text

    if part.get_content_subtype() == "rtf":
        return rtf_text(_content(part), notes)
    text, _ = decode(_content(part), part.get_content_charset() or encoding)
    if part.get_content_subtype() == "html":
        return html_text(text, notes)
    text, files = _ENCODED_FILE.subn("", text)
    if files:
        notes.unread("files that are encoded in its body")
    if str(part.get_param("format", "")).lower() == "flowed":
        return _unflowed(text, str(part.get_param("delsp", "")).lower() == "yes")
    return text


def _unflowed(text: str, deletes_space: bool) -> str:
    """RFC 3676: a line that ends in a space runs on into the next, if that is quoted as deeply."""
    pieces, open_quote = [], None
    for whole in text.splitlines():
        quote = whole[: len(whole) - len(whole.lstrip(">"))]
        line = whole[len(quote) :].removeprefix(" ")
        if quote != open_quote:
            pieces.append(f"\n{quote} " if quote else "\n")
        runs_on = line.endswith(" ") and line != "-- "
        pieces.append(line[:-1] if runs_on and deletes_space else line)
        open_quote = quote if runs_on else None
    return "".join(pieces)


def attachments(data: bytes) -> list[tuple[str, bytes]]:
    """Names and contents, without signatures and the small pictures that only decorate the body."""
    from .images import could_be_a_page

    found = []
    for part in _leaves(_message(data)):
        if _is_body(part) or part.get_content_type() in _SIGNATURES:
            continue
        content = _content(part)
        if part.get_content_maintype() == "image" and not (part.is_attachment() or could_be_a_page(content)):
            continue
        if part.get_content_maintype() == "text" and (charset := part.get_content_charset()):
            content = _as_unicode(content, charset)
        found.append((_name(part, content).encode(errors="replace").decode(), content))
    return found


def _as_unicode(content: bytes, charset: str) -> bytes:
    """Only the e-mail knows an attached text's encoding, so the text takes a byte-order mark with it."""
    try:
        text, encoding = decode(content, charset)
    except InputError:
        return content
    return content if content.isascii() and encoding == "utf-8" else text.encode("utf-8-sig")


def _name(part: EmailMessage, content: bytes) -> str:
    """With an ending that says its kind: `Lease v1.2` has none."""
    name, type_ = part.get_filename() or "attachment", part.get_content_type()
    ending = suffix(name)
    if ending in DOCUMENT_ENDINGS | IMAGE_ENDINGS or (
        ending[:1].isalpha() and ending.isalnum() and len(ending) < 5
    ):
        return name if type_ != "message/rfc822" or ending == "eml" else f"{name}.eml"
    by_content = next((own for sign, own in _SIGNS.items() if content.startswith(sign)), "")
    by_type = None if type_ == "application/octet-stream" else _ENDINGS.get(type_) or guess_extension(type_)
    return name + (by_type or by_content)
