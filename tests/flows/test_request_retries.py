import httpx
import pytest
from starlette.requests import Request
from starlette.responses import Response

from kinfold.flows.listening import address, listen, serving
from kinfold.flows.retries import with_retries


@pytest.mark.parametrize(("busy_times", "status"), [(0, 200), (2, 200), (99, 503)])
def test_a_busy_server_is_asked_again_with_the_same_body(busy_times, status):
    bodies = []

    async def app(scope, receive, send):
        if scope["type"] == "http":
            bodies.append(await Request(scope, receive).body())
            await Response(status_code=503 if len(bodies) <= busy_times else 200)(scope, receive, send)

    body = b"run" * 100_000
    with listen() as listener, serving(with_retries(app), listener):
        assert httpx.post(address(listener), content=body, trust_env=False).status_code == status
    assert bodies == [body] * min(busy_times + 1, 6)
