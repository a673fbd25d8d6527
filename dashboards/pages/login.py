"""Logging in."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from ..page import CurrentPage, Page, redirect

router = APIRouter()


@router.get("/login")
def login_form(page: CurrentPage, next: str = "/", ticket: str = "") -> Response:
    if ticket and page.site.guard.takes_ticket(ticket):
        return _logged_in(page, next)
    return page.render("login", "Log in", next=next)


@router.post("/login")
def log_in(
    page: CurrentPage, password: Annotated[str, Form()], next: Annotated[str, Form()] = "/"
) -> Response:
    if page.site.guard.knows_password(password):
        return _logged_in(page, next)
    return page.render("login", "Log in", status_code=401, next=next, wrong=True)


def _logged_in(page: Page, destination: str) -> Response:
    page.site.guard.log_in(response := redirect(destination))
    return response
