"""Times one page of each kind. `benchmarks.scale` does so at full size, and this on real data."""

import re
from collections import deque
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.parse import unquote_plus, urljoin

import httpx
from selectolax.lexbor import LexborHTMLParser

from benchmarks.harness import analysed, main, report, seconds
from kinfold.dashboards.app import dashboard_server
from kinfold.storage import Workspace
from kinfold.storage.password import read_password


def time_pages(workspace: Workspace) -> None:
    """One page of each kind that the links lead to, a search and a sort of each table, and questions."""
    with (
        dashboard_server(workspace, 0) as served,
        httpx.Client(base_url=served.address, trust_env=False, timeout=120) as client,
    ):
        client.post("/login", data={"password": read_password(workspace)})
        visits = _follow_links(client)
        _report("pages", visits, at_most=300)
        _report("searches and sorts", [_visit(client, url) for url in _searches_and_sorts(visits)])
        _report("questions", [_visit(client, url) for url in _questions(visits)])


class Visit(NamedTuple):
    """The seconds of the first request, and the middle of the next three."""

    url: str
    first: float
    later: float
    page: LexborHTMLParser

    def links(self, selector: str) -> list[str]:
        return [
            urljoin(self.url, (link.attrs["href"] or "").partition("#")[0])
            for link in self.page.css(selector)
        ]


def _visit(client: httpx.Client, url: str) -> Visit:
    response = client.get(url, follow_redirects=True).raise_for_status()
    later = median(seconds(lambda: client.get(url), repeats=1) for _ in range(3))
    return Visit(url, response.elapsed.total_seconds(), later, LexborHTMLParser(response.text))


def _follow_links(client: httpx.Client) -> list[Visit]:
    visits, waiting = {}, deque(["/"])
    while waiting:
        url = waiting.popleft()
        kind = re.sub(r"/terms/\w+", "/terms", re.sub(r"\d+|=[^&]*", "", url))
        if kind not in visits and not re.search(r"/file|download=|/report\.", url):
            visits[kind] = _visit(client, url)
            waiting += visits[kind].links("a[href^='/']")
    return list(visits.values())


def _searches_and_sorts(visits: list[Visit]) -> Iterator[str]:
    for visit in (visit for visit in visits if "?" not in visit.url and not visit.url.count("/terms/")):
        yield from (f"{visit.url}?{box.attrs['name']}=e1" for box in visit.page.css("input[type=search]"))
        yield from visit.links("th:nth-child(2) a")


def _questions(visits: list[Visit]) -> Iterator[str]:
    """The examples that the Ask page offers."""
    for visit in (visit for visit in visits if re.fullmatch("/d/[^/]+/ask", visit.url)):
        yield from visit.links("dd a")


def _report(what: str, visits: list[Visit], at_most: float | None = None) -> None:
    for when, taken in (("later", attrgetter("later")), ("first", attrgetter("first"))):
        ranked = sorted(visits, key=taken, reverse=True)
        slowest = ", ".join(f"{unquote_plus(visit.url)} {1000 * taken(visit):.0f}" for visit in ranked[:6])
        print(f"  {len(visits)} {what}, {when} requests; the slowest, ms: {slowest}")
        report(f"{what}, {when} requests, median, ms", 1000 * median(map(taken, visits)))
        report("  the slowest", 1000 * taken(ranked[0]), at_most=at_most if when == "later" else None)


def real(data: Path) -> None:
    sources = {"documents/cuad/docs": {}, "tables/logistics/churn_telco.csv": {"target": "class"}}
    for source, settings in sources.items():
        print(source)
        with analysed(data / source, settings) as workspace:
            time_pages(workspace)


if __name__ == "__main__":
    main({"real": real})
