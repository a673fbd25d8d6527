"""Putting the dashboard together, and serving it."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from pkgutil import iter_modules
from typing import NamedTuple

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from ..core.errors import KinfoldError
from ..flows.launcher import Launcher
from ..flows.listening import listen, serving
from ..services.corrections.preview import show_waiting
from ..storage import Workspace
from ..storage.password import read_password
from . import pages
from .guard import Guard
from .page import Page
from .site import Site, warm_up
from .tables import Download


class Dashboard(NamedTuple):
    address: str
    ticket_link: str


@contextmanager
def dashboard_server(
    workspace: Workspace, port: int, *, port_option: str = "--port", prefect_ui: str = "", scheduler: str = ""
) -> Iterator[Dashboard]:
    workspace.datasets()
    show_waiting(workspace)
    with listen(port, port_option) as listener:
        port = listener.getsockname()[1]
        guard = Guard(read_password(workspace), port)
        site = Site(workspace, guard, Launcher(workspace, scheduler), prefect_ui)
        address = f"http://127.0.0.1:{port}"
        with ThreadPoolExecutor(1) as background, serving(create_app(site), listener):
            background.submit(warm_up)
            try:
                yield Dashboard(address, f"{address}/login?ticket={guard.ticket}")
            finally:
                site.launcher.stop()


def create_app(site: Site) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.site = site
    app.middleware("http")(site.guard)
    for _, name, _ in iter_modules(pages.__path__):
        checks = [] if name == "login" else [Depends(site.guard.check_csrf)]
        app.include_router(import_module(f"{pages.__name__}.{name}").router, dependencies=checks)
    app.get("/static/plotly.min.js")(_plotly)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for kind in (Download, KinfoldError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _instead_of_page)
    return app


def _plotly() -> FileResponse:
    spec = find_spec("plotly")
    assert spec and spec.origin, "plotly is a dependency"
    return FileResponse(Path(spec.origin).parent / "package_data" / "plotly.min.js")


def _instead_of_page(request: Request, error: Exception) -> Response:
    match error:
        case Download():
            return error.response
        case KinfoldError():
            status_code, title, message = 400, "That did not work", str(error)
        case HTTPException(status_code=404):
            status_code, title, message = 404, "Not found", error.detail
        case HTTPException():
            status_code, title, message = error.status_code, "That did not work", error.detail
        case RequestValidationError():
            status_code, title, message = (
                400,
                "That did not work",
                "A part of the address or form is missing or wrong.",
            )
        case _:
            status_code, title, message = (
                500,
                "Something went wrong",
                "The terminal that runs the dashboard has the details.",
            )
    with ExitStack() as exits:
        page = Page(request, exits)
        back = page.at() if page.dataset and status_code != 404 else "/"
        return page.render("problem", title, status_code=status_code, message=message, back=back)
