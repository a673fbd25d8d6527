"""Asking Prefect's server again when its SQLite file is busy.

It answers 503 when two writes meet, and has then changed nothing. Its own client retries; a user's
script or browser may not.
"""

import asyncio

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_PAUSES = (0.02, 0.05, 0.1, 0.3, 1.0)


def patient(app: ASGIApp) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await app(scope, receive, send)
        heard: list[Message] = []
        for pause in (*_PAUSES, None):
            attempt = _Attempt(heard, receive, send, is_last=pause is None)
            try:
                await app(dict(scope), attempt.receive, attempt.send)
            except Exception:  # Starlette raises the fault again after answering it.
                if not attempt.was_busy:
                    raise
            if not attempt.was_busy:
                return
            await asyncio.sleep(pause or 0)

    return serve


class _Attempt:
    """Replays what earlier attempts read of the request, and withholds a 503 unless it is the last."""

    def __init__(self, heard: list[Message], receive: Receive, send: Send, *, is_last: bool) -> None:
        self._heard, self._replay = heard, iter(list(heard))
        self._receive, self._send, self._is_last = receive, send, is_last
        self.was_busy = False

    async def receive(self) -> Message:
        if (message := next(self._replay, None)) is None:
            self._heard.append(message := await self._receive())
        return message

    async def send(self, message: Message) -> None:
        if message.get("status") == 503 and not self._is_last:
            self.was_busy = True
        if not self.was_busy:
            await self._send(message)
