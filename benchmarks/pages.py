"""Times one page of each kind. `benchmarks.scale` does so at full size, and this on real data."""

import re
from collections import deque
from pathlib import Path
from urllib.parse import urljoin

import httpx
from selectolax.lexbor import LexborHTMLParser

from benchmarks.harness import analysed, main, report, seconds
from kinfold.dashboards.app import dashboard_server
from kinfold.storage import Workspace
from kinfold.storage.password import read_password


def time_pages(workspace: Workspace) -> None:
    """Follows the links from the first page. Each time is the middle of three requests after the first."""
    times, first_times = {}, {}
    with (
        dashboard_server(workspace, 0) as served,
        httpx.Client(base_url=served.address, trust_env=False, timeout=120) as client,
    ):
        client.post("/login", data={"password": read_password(workspace)})
        waiting = deque(["/"])
        while waiting:
            url = waiting.popleft()
            if (
                kind := re.sub(r"/terms/\w+", "/terms", re.sub(r"\d+|=[^&]*", "", url))
            ) in times or "/file" in url:
                continue
            response = client.get(url, follow_redirects=True).raise_for_status()
            first_times[kind] = response.elapsed.total_seconds()
            times[kind] = sorted(seconds(lambda url=url: client.get(url), repeats=1) for _ in range(3))[1]
            links = (link.attrs["href"] or "" for link in LexborHTMLParser(response.text).css("a[href^='/']"))
            waiting += (urljoin(url, link.partition("#")[0]) for link in links)
    ranked = sorted(times, key=times.__getitem__, reverse=True)
    print(
        f"  {len(times)} kinds of page; the slowest, ms:",
        ", ".join(f"{kind} {1000 * times[kind]:.0f}" for kind in ranked[:6]),
    )
    report("median page, ms", 1000 * times[ranked[len(ranked) // 2]])
    report("slowest page, ms", 1000 * times[ranked[0]], at_most=300)
    report(
        f"slowest first request ({max(first_times, key=first_times.__getitem__)}), ms",
        1000 * max(first_times.values()),
    )


def real(data: Path) -> None:
    sources = {"documents/cuad/docs": {}, "tables/logistics/churn_telco.csv": {"target": "class"}}
    for source, settings in sources.items():
        print(source)
        with analysed(data / source, settings) as workspace:
            time_pages(workspace)


if __name__ == "__main__":
    main({"real": real})
