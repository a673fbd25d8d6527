"""Middleware for the Prefect server: it retries a request while SQLite is busy, and reports disk faults.

Prefect answers 503 when two writes meet, and has then changed nothing. Its own client retries; a user's
script or browser may not. For a disk that takes no more it answers only 500, which becomes 507 here.
"""

import asyncio
from http import HTTPStatus

from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_PAUSES = (0.02, 0.05, 0.1, 0.3, 1.0)


def with_retries(app: ASGIApp) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await app(scope, receive, send)
        request: list[Message] = []
        for pause in (*_PAUSES, None):
            attempt = _Attempt(request, receive, send)
            try:
                await app(dict(scope), attempt.receive, attempt.send)
            except Exception as error:  # Starlette raises the fault again after answering it.
                if not attempt.failure:
                    raise
                cause = getattr(error, "orig", None)  # SQLAlchemy wraps the driver's error.
                if getattr(cause, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR")):
                    response = JSONResponse({"detail": str(cause)}, HTTPStatus.INSUFFICIENT_STORAGE)
                    return await response(scope, receive, send)
            if pause is None or not attempt.was_busy:
                for message in attempt.failure:
                    await send(message)
                return
            await asyncio.sleep(pause)

    return serve


class _Attempt:
    """Replays what earlier attempts read of the request, and keeps a 5xx response back as `failure`."""

    def __init__(self, request: list[Message], receive: Receive, send: Send) -> None:
        self._request, self._replay = request, iter(list(request))
        self._receive, self._send = receive, send
        self.failure: list[Message] = []

    @property
    def was_busy(self) -> bool:
        return bool(self.failure) and self.failure[0]["status"] == HTTPStatus.SERVICE_UNAVAILABLE

    async def receive(self) -> Message:
        if (message := next(self._replay, None)) is None:
            self._request.append(message := await self._receive())
        return message

    async def send(self, message: Message) -> None:
        if self.failure or message.get("status", 0) >= HTTPStatus.INTERNAL_SERVER_ERROR:
            self.failure.append(message)
        else:
            await self._send(message)
