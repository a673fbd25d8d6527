"""Who may use the dashboard: checks of host, origin, size, login and CSRF token."""

import secrets
from collections.abc import Awaitable, Callable
from urllib.parse import urlencode

from fastapi import HTTPException, Request, Response
from fastapi.responses import PlainTextResponse, RedirectResponse

UPLOAD_BYTES = 50_000_000
_FORM_BYTES = 1_000_000
_LOGIN_BYTES = 10_000

_HEADERS = {
    # Plotly and Graphviz style their pictures inline; no script may be inline.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "frame-ancestors 'none'; form-action 'self'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Guard:
    """Sessions last until the dashboard stops."""

    def __init__(self, password: str, port: int) -> None:
        self._password = password
        self._hosts = {f"{host}:{port}".removesuffix(":80") for host in ("127.0.0.1", "localhost")}
        self._cookie = f"kinfold-{port}"  # Browsers share cookies between the ports of one host.
        self._csrf_tokens: dict[str, str] = {}
        self.ticket: str | None = secrets.token_urlsafe(24)

    async def __call__(self, request: Request, proceed: Callable[[Request], Awaitable[Response]]) -> Response:
        response = self._refusal(request) or await proceed(request)
        response.headers.update(_HEADERS)
        if not request.scope["path"].startswith("/static/"):
            response.headers["Cache-Control"] = "no-store"
        return response

    def knows_password(self, password: str) -> bool:
        return _same(password.strip(), self._password)

    def takes_ticket(self, ticket: str) -> bool:
        """The link that the terminal shows logs in once."""
        if self.ticket is None or not _same(ticket, self.ticket):
            return False
        self.ticket = None
        return True

    def log_in(self, response: Response) -> None:
        session = secrets.token_urlsafe(32)
        self._csrf_tokens[session] = secrets.token_urlsafe(32)
        response.set_cookie(self._cookie, session, httponly=True, samesite="lax")

    def log_out(self, request: Request) -> None:
        self._csrf_tokens.pop(request.cookies.get(self._cookie, ""), None)

    def csrf_token(self, request: Request) -> str:
        return self._csrf_tokens.get(request.cookies.get(self._cookie, ""), "")

    async def check_csrf(self, request: Request) -> None:
        if request.method == "POST":
            token, sent = self.csrf_token(request), (await request.form()).get("csrf")
            if not (token and isinstance(sent, str) and _same(sent, token)):
                raise HTTPException(403, "This form is out of date. Go back, reload the page and try again.")

    def _refusal(self, request: Request) -> Response | None:
        host, path = request.headers.get("host", "").lower(), request.scope["path"]
        if host not in self._hosts:
            return PlainTextResponse("Open the dashboard at the address that Kinfold printed.", 400)
        writes = request.method not in ("GET", "HEAD")
        if writes and request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return PlainTextResponse("Another site may not send forms here.", 403)
        if not (path == "/login" or path.startswith("/static/") or self.csrf_token(request)):
            back = "/" if writes else f"{request.url.path}?{request.url.query}".rstrip("?")
            return RedirectResponse(f"/login?{urlencode({'next': back})}", 303)
        most = _LOGIN_BYTES if path == "/login" else UPLOAD_BYTES if path.endswith("/check") else _FORM_BYTES
        size = request.headers.get("content-length", "")
        if writes and ("transfer-encoding" in request.headers or not size.isdecimal() or int(size) > most):
            return PlainTextResponse(
                f"That is past the limit of {most / 1e6:g} MB. For a larger file, use: kinfold check FILE",
                413,
            )
        return None


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
