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
    from ...services.intake.actions.new_document import read_upload
    from ...services.templates.actions.reviews import check_document
    from ...services.templates.exports.redlines import redline_docx

    name = PurePath(file.filename or "").name
    document = read_upload(name, file.file.read(), page.workspace.settings(page.dataset).ingest)
    redline = check_document(page.workspace, page.store, name, document)
    if word and redline.against:
        return attachment(redline_docx(redline), "redline.docx")
    return page.render(
        "check", "Check a file", megabytes=UPLOAD_BYTES // 10**6, redline=redline, spans_of=spans_of
    )
