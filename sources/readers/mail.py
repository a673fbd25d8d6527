"""E-mails. Each attachment is a document of its own."""

from collections.abc import Iterator
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import EmailMessage
from mimetypes import guess_extension
from typing import cast

from ...core.errors import InputError
from ..text import decode


def _message(data: bytes) -> EmailMessage:
    try:
        message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)
    except (MessageError, RecursionError):
        raise InputError("It is damaged.") from None
    if not message.keys():
        raise InputError("It is not an e-mail: it has no header." if data.strip() else "It is empty.")
    return cast(EmailMessage, message)


def _leaves(part: EmailMessage) -> Iterator[EmailMessage]:
    """Of alternatives, only the plain text or, without any, the last."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    inner = cast(list[EmailMessage], list(part.iter_parts()))
    if part.get_content_subtype() == "alternative":
        plain = [own for own in inner if own.get_content_type() == "text/plain" and _content(own).strip()]
        attached = [leaf for own in inner for leaf in _leaves(own) if not _is_body(leaf)]
        yield from (plain[:1] + attached if plain else _leaves(inner[-1]) if inner else [])
        return
    for own in inner:
        yield from _leaves(own)


def _is_body(part: EmailMessage) -> bool:
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return is_text and not part.is_attachment() and not part.get_filename()


def _content(part: EmailMessage) -> bytes:
    if part.is_multipart():
        return b"".join(inner.as_bytes() for inner in cast(list[EmailMessage], part.get_payload()))
    return cast(bytes, part.get_payload(decode=True)) or b""


def mail_text(data: bytes, encoding: str | None) -> str:
    """The subject as a title, who wrote to whom and when, and the body."""
    from .web import html_text

    message = _message(data)
    subject = " ".join(str(message.get("subject", "")).split())
    envelope = " | ".join(
        f"{name}: {message[name]}" for name in ("From", "To", "Cc", "Date") if message[name]
    )
    paragraphs = [f"# {subject}" if subject else "", envelope]
    for part in filter(_is_body, _leaves(message)):
        text, _ = decode(_content(part), part.get_content_charset() or encoding)
        paragraphs.append(html_text(text) if part.get_content_subtype() == "html" else text)
    return "\n\n".join(filter(None, paragraphs)).encode(errors="replace").decode()


def attachments(data: bytes) -> list[tuple[str, bytes]]:
    """Names and contents, without the pictures that only decorate the body."""
    found = []
    for part in _leaves(_message(data)):
        if _is_body(part) or (part.get_content_maintype() == "image" and not part.is_attachment()):
            continue
        name, type_ = part.get_filename() or "attachment", part.get_content_type()
        if type_ == "message/rfc822" and not name.lower().endswith(".eml"):
            name += ".eml"
        elif "." not in name:
            name += guess_extension(type_) or ""
        found.append((name.encode(errors="replace").decode(), _content(part)))
    return found
