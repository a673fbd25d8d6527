import csv
import io
import re
from dataclasses import replace
from urllib.parse import urljoin

import docx
import httpx
import polars as pl
from selectolax.lexbor import LexborHTMLParser

from kinfold.dashboards.app import dashboard_server
from kinfold.dashboards.guard import UPLOAD_BYTES
from kinfold.services.templates.actions import drafting
from kinfold.services.templates.exports import templates as exports
from kinfold.storage import Store
from kinfold.storage.password import read_password


def page(site, url, **parameters):
    return LexborHTMLParser(site.client.get(url, params=parameters or None).raise_for_status().text)


def column(document, table, index):
    return [row.css("td")[index].text(strip=True) for row in document.css(f"#{table} tbody tr")]


def test_every_link_leads_somewhere_and_users_text_stays_text(site):
    waiting, seen, with_markup = ["/"], set(), 0
    while waiting:
        url = waiting.pop()
        if (shape := re.sub(r"\d+|=[^&]*", "", url)) in seen:
            continue
        seen.add(shape)
        response = site.client.get(url, follow_redirects=True)
        assert response.status_code == 200, url
        if "html" in response.headers["content-type"]:
            document = LexborHTMLParser(response.text)
            assert not document.css("[onerror], script:not([src^='/static/'])"), url
            assert all(
                "<img" not in chart.attributes["data-figure"] for chart in document.css("[data-figure]")
            )
            with_markup += "onerror" in document.text()
            links = [link.attributes["href"].partition("#")[0] for link in document.css("a[href]")]
            sorts_and_files = "markup" in url and "?" not in url and "/rows/" not in url
            waiting += [
                urljoin(url, link)
                for link in links
                if link.startswith("/") or (link and sorts_and_files and "download" in link)
            ]
    assert len(seen) > 100
    assert with_markup > 20


def test_a_table_sorts_filters_pages_and_downloads_the_same_rows(site):
    orders = pl.read_csv(site.workspace.resolve("demo/orders.csv"))
    expected = (
        orders.filter(goods="chemicals", origin="Coventry")
        .sort("weight_kg", descending=True)["weight_kg"]
        .to_list()
    )
    asked = {
        "items.is.goods": "chemicals",
        "items.find": "COVENTRY",
        "items.sort": "weight_kg",
        "items.order": "down",
    }
    second = page(site, "/d/demo_orders/items", **asked, **{"items.page": 2})
    index = [head.text(strip=True) for head in second.css("#items th")].index("weight_kg")
    assert list(map(int, column(second, "items", index))) == expected[25:50]
    for ending, read in ((".csv", pl.read_csv), (".xlsx", pl.read_excel)):
        file = site.client.get("/d/demo_orders/items", params=asked | {"download": f"items{ending}"}).content
        assert read(file)["weight_kg"].to_list() == expected


def test_a_download_runs_no_formula(site):
    text = site.client.get("/d/markup table/items", params={"download": "items.csv"}).content.decode(
        "utf-8-sig"
    )
    cells = {cell for row in csv.reader(io.StringIO(text)) for cell in row}
    assert {"'=1+1", "'=A1", "'@B2"} <= cells


def test_table_parameters_are_never_sql(site):
    hostile = "1; DROP TABLE store.items --'"
    asked = {"items.sort": hostile, "items.page": hostile, f"items.is.{hostile}": "x"}
    assert len(column(page(site, "/d/demo_orders/items", **asked), "items", 0)) == 25
    assert (
        column(
            page(site, "/d/demo_orders/items", **{"items.find": hostile, "items.is.pallets": hostile}),
            "items",
            0,
        )
        == []
    )


def test_the_sql_box_reads_the_results_and_no_file(site):
    assert column(page(site, "/sql", q="SELECT count(*) FROM data.demo_orders;"), "result", 0) == ["600"]
    refused = page(site, "/sql", q=f"FROM read_text('{site.workspace.private}/password')")
    assert "no file" in refused.css_first("[role=alert]").text()


def test_nothing_shows_before_the_login(site):
    with httpx.Client(base_url=site.address, trust_env=False) as stranger:
        for url in ("/", "/d/demo_orders/items?download=items.csv", "/sql?q=SELECT+1", "/activity"):
            assert stranger.get(url).headers["location"].startswith("/login")
        assert stranger.post("/login", data={"password": "guess"}).status_code == 401
        away = stranger.post(
            "/login", data={"password": read_password(site.workspace), "next": "//foreign.example"}
        )
        assert away.headers["location"] == "/"


def test_the_printed_link_logs_in_once(site):
    first, second = (httpx.get(site.ticket_link, trust_env=False) for _ in range(2))
    assert (bool(first.cookies), bool(second.cookies)) == (True, False)


def test_foreign_hosts_origins_and_forms_are_refused(site):
    token = page(site, "/").css_first("[name=csrf]").attributes["value"]
    assert site.client.get("/", headers={"Host": "foreign.example"}).status_code == 400
    assert (
        site.client.post(
            "/logout", data={"csrf": token}, headers={"Origin": "http://foreign.example"}
        ).status_code
        == 403
    )
    assert site.client.post("/logout", data={"csrf": "guess"}).status_code == 403
    assert site.client.post("/d/demo_orders/run", data={"other": "1"}).status_code == 403
    assert site.client.post("/logout", data={"csrf": token}).status_code == 303
    assert site.client.get("/").status_code == 303


def test_an_upload_is_limited_and_a_bad_one_is_explained(site):
    form = {"csrf": page(site, "/").css_first("[name=csrf]").attributes["value"]}
    large = site.client.post(
        "/d/demo_contracts/check", data=form, files={"file": ("a.txt", b"a" * (UPLOAD_BYTES + 1))}
    )
    assert large.status_code == 413
    damaged = site.client.post(
        "/d/demo_contracts/check", data=form, files={"file": ("a.pdf", b"%PDF-1.4 cut short")}
    )
    assert damaged.status_code == 400
    assert "damaged" in damaged.text


def test_empty_states_say_what_to_do_next(workspace):
    with (
        dashboard_server(workspace, 0) as served,
        httpx.Client(base_url=served.address, trust_env=False) as client,
    ):
        client.post("/login", data={"password": read_password(workspace)})
        assert "kinfold run PATH" in client.get("/").text
        workspace.settings_file.update("new", {"path": "nowhere"})
        assert "Choose Run now" in client.get("/d/new").text
        assert "no results yet" in client.get("/d/new/clusters").text
        assert client.get("/d/other").status_code == 404


def test_a_clusters_documents_are_found_and_downloaded_by_name(site):
    with site.workspace.results("demo_contracts") as store:
        name, cluster = store.rows("SELECT name, cluster_id FROM assignments WHERE dataset = $dataset")[0]
    url = f"/d/demo_contracts/clusters/{cluster}"
    assert column(page(site, url, **{"members.find": name}), "members", 0) == [name]
    assert name in pl.read_csv(site.client.get(url, params={"download": "members.csv"}).content)["name"]
    traits = [row.css_first("td").text() for row in page(site, url).css(".pair tbody tr")]
    assert len(traits) == len(set(traits)) > 0


def test_a_record_shows_its_id_once_and_a_page_past_the_end_is_the_last(site):
    last = page(site, "/d/demo_orders/items", **{"items.page": 99})
    assert [head.text(strip=True) for head in last.css("#items th")][:2] == ["order_id", "origin"]
    assert "576–600 of 600" in last.css_first(".pager").text()


def test_an_answers_rows_are_not_fetched_again_until_they_are_sorted(site, monkeypatch):
    queries, records = [], Store.records
    monkeypatch.setattr(
        Store, "records", lambda self, sql, **given: queries.append(sql) or records(self, sql, **given)
    )
    asked = {"q": "Which orders have more than 3 pallets?", "answer.page": 2}
    kept = column(page(site, "/d/demo_orders/ask", **asked), "answer", 0)
    assert (len(kept), [sql for sql in queries if "pallets" in sql]) == (25, [])
    assert column(page(site, "/d/demo_orders/ask", **asked, **{"answer.sort": "name"}), "answer", 0) == kept
    assert len([sql for sql in queries if "pallets" in sql]) == 1


def test_the_rules_page_says_why_none_is_relevant(site):
    assert "from chance" in page(site, "/d/demo_contracts/rules").css_first("[data-live] .card").text()


def test_a_template_shows_its_rare_clauses_on_request(site):
    with site.workspace.results("demo_contracts") as store:
        template = store.value(
            "SELECT template_id FROM template_clauses WHERE dataset = $dataset AND role = 'anomalous'"
        )
    url = f"/d/demo_contracts/templates/{template}"
    assert (bool(page(site, url).css(".anomalous")), bool(page(site, url, rare=True).css(".anomalous"))) == (
        False,
        True,
    )


def test_a_documents_page_says_what_was_not_read(analyse, workspace, tmp_path):
    (path := tmp_path / "a.html").write_text("<p>The rent is due each month.<iframe src=rates.html></iframe>")
    analyse(path)
    with (
        dashboard_server(workspace, 0) as served,
        httpx.Client(base_url=served.address, trust_env=False, timeout=60) as client,
    ):
        client.post("/login", data={"password": read_password(workspace)})
        shown = LexborHTMLParser(client.get("/d/sample/items/1").text)
    assert "Not read: frames" in shown.css_first("#notes").text()


def test_a_draft_is_filled_in_and_has_no_analysis(site):
    url = page(site, "/d/demo_contracts/templates").css_first("#templates tbody a").attributes["href"]
    form = {
        each.attributes["name"]: each.attributes.get("value", "")
        for each in page(site, f"{url}/draft").css("main input")
    }
    slot = next(name for name in form if name.startswith("slot:"))
    response = site.client.post(f"{url}/draft", data=form | {slot: "Zed <b> Yew"}).raise_for_status()
    text = " ".join(each.text for each in docx.Document(io.BytesIO(response.content)).paragraphs)
    assert "Zed <b> Yew" in text
    assert not re.search(r"Optional:|Alternative,|Anomalous", text)


def test_a_drafts_faults_are_listed_above_it(site, monkeypatch):
    url = page(site, "/d/demo_contracts/templates").css_first("#templates tbody a").attributes["href"]
    assert "not fit to send" not in page(site, f"{url}/draft").text()
    fault = "Section 8 follows section 8."
    monkeypatch.setattr(exports, "draft", lambda *given: replace(drafting.draft(*given), faults=[fault]))
    shown = page(site, f"{url}/draft")
    assert shown.css_first("main section li").text() == fault
    assert shown.css_first("main form button").text() == "Get the rough draft as Word"


def test_every_page_has_a_search_box_that_leads_to_cited_passages(site):
    for url in ("/", "/sql", "/d/demo_contracts/rules"):
        action = page(site, url).css_first(".side form[role=search]").attributes["action"]
        found = LexborHTMLParser(
            site.client.get(action, params={"q": "cancelling"}, follow_redirects=True).text
        )
        assert {"cancel", "terminate"} & {mark.text().lower() for mark in found.css("#hits mark")}
    link = found.css_first("#hits a").attributes["href"]
    assert page(site, link).css_first(f"#{link.partition('#')[2]}")
    cluster = found.css("select[name=cluster] option")[1].attributes["value"]
    assert page(site, action, q="premium", cluster=cluster, clause_type="", repeats="true").css("#hits mark")
    assert (
        "Loosen the filter"
        in page(site, action, q="premium", party="nobody").css_first("[role=alert]").text()
    )
    marked = page(site, "/d/markup_documents/search", q="<img src=x onerror=alert(1)> premium")
    assert "onerror" in marked.css_first("#hits").text() and not marked.css("[onerror]")
