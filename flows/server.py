"""A program: the Prefect server of one command. It ends when its standard input closes.

Given a port, or 0, it prints its address, and then "ready" or what went wrong. Prefect's ephemeral server
is slower to start, and loses task records when it stops.
"""

import asyncio
import gc
import os
import signal
import socket
import sys
import threading
from typing import Any

from ..core.errors import KinfoldError
from .application import prefect_application
from .listening import address, listen, web_server
from .retries import with_retries


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # After Ctrl+C the command still has a failure to record.
    gc.disable()  # The imports leave no garbage worth the search.
    listener, started, ended = listen(int(sys.argv[1])), threading.Event(), threading.Event()
    print(address(listener), flush=True)
    (serving := threading.Thread(target=_run, args=(listener, started, ended), daemon=True)).start()
    sys.stdin.read()
    ended.set()
    if started.is_set():
        serving.join()
    os._exit(0)


def _run(listener: socket.socket, started: threading.Event, ended: threading.Event) -> None:
    try:
        app = prefect_application(address(listener), with_ui=False)
        asyncio.run(_serve(app, listener, started, ended))
    except Exception as error:
        known = isinstance(error, KinfoldError)
        print(error if known else f"The Prefect server did not start: {error!r}", flush=True)
    finally:
        os._exit(1)


async def _serve(app: Any, listener: socket.socket, started: threading.Event, ended: threading.Event) -> None:
    async with app.router.lifespan_context(app):
        answering = asyncio.create_task(
            web_server(with_retries(app), listener, lifespan="off").serve([listener])
        )
        gc.freeze()
        gc.enable()
        started.set()
        print("ready", flush=True)
        await asyncio.to_thread(ended.wait)
    answering.cancel()
    os._exit(0)  # All is stored. The shutdown of uvicorn and Python would keep the command waiting.


if __name__ == "__main__":
    main()
