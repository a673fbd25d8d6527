"""Checking a new file against its template. The file is not kept."""

from pathlib import PurePath
from typing import Annotated

from fastapi import APIRouter, Form, Response, UploadFile

from ...core.templates import spans_of
from ..guard import UPLOAD_BYTES
from ..page import CurrentPage
from ..tables import attachment

router = APIRouter()


@router.get("/d/{dataset}/check")
def check_form(page: CurrentPage) -> Response:
    _ = page.contents  # Refuses a dataset that has no results yet.
    return page.render("check", "Check a file", megabytes=UPLOAD_BYTES // 10**6)


@router.post("/d/{dataset}/check")
def check(page: CurrentPage, file: UploadFile, word: Annotated[bool, Form()] = False) -> Response:
    from ...services.intake.actions.new_document import read_parts
    from ...services.templates.actions.reviews import check_document
    from ...services.templates.exports.redlines import redline_docx, redlines_zip

    name = PurePath(file.filename or "").name
    documents, unread = read_parts(name, file.file.read(), page.workspace.settings(page.dataset).ingest)
    redlines = [check_document(page.workspace, page.store, *each) for each in documents.items()]
    if word and (unread or len(redlines) > 1):
        return attachment(redlines_zip(redlines, unread), "redlines.zip")
    if word and redlines[0].against:
        return attachment(redline_docx(redlines[0]), "redline.docx")
    shown = {"redlines": redlines, "unread": unread, "spans_of": spans_of}
    return page.render("check", "Check a file", megabytes=UPLOAD_BYTES // 10**6, **shown)
