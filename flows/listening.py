"""Serving a web application on loopback, from a thread of this process."""

import errno
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal

from ..core.errors import InputError, KinfoldError

if TYPE_CHECKING:
    from uvicorn import Server


def listen(port: int = 0, option: str = "--port") -> socket.socket:
    """A listening socket. Port 0 takes any free one."""
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        reason = "is taken" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
        raise InputError(f"Port {port} on 127.0.0.1 {reason}. Choose another with {option}.") from None


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()
    return f"http://{host}:{port}"


def web_server(app: Any, listener: socket.socket, lifespan: Literal["auto", "off"] = "auto") -> "Server":
    from uvicorn import Config, Server

    # Without this, each answer on a socket made outside asyncio waits 40 ms for a delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return Server(
        Config(app, lifespan=lifespan, log_config=None, access_log=False, timeout_graceful_shutdown=3)
    )


@contextmanager
def serving(app: Any, listener: socket.socket) -> Iterator[None]:
    """The application has started when the block begins, and has stopped when it ends."""
    server = web_server(app, listener)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        while not server.started:
            if not thread.is_alive():
                raise KinfoldError(
                    f"The server at {address(listener)} did not start. Check the free disk space."
                )
            time.sleep(0.01)
        yield
    finally:
        server.should_exit = True
        thread.join(timeout=20)
