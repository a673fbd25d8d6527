"""With the SDK's own client."""

import asyncio
import os
import sys

import psutil
from mcp import Client, StdioServerParameters

from kinfold.cli import assistant
from kinfold.storage.views import views


def test_a_client_starts_the_command_and_uses_every_tool(analysed):
    words = ["-m", "kinfold.cli", "mcp", "--workspace", str(analysed.root), "--dataset", "demo_contracts"]

    async def talk():
        async with Client(
            StdioServerParameters(command=sys.executable, args=words, env=dict(os.environ))
        ) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                assert not result.is_error, result.content
                return result.structured_content

            tools = (await client.list_tools()).tools
            assert {tool.name: tool.annotations.read_only_hint for tool in tools} == dict.fromkeys(
                ["views", "sql", "search", "ask"], True
            )
            listed = await call("views")
            assert {name: view.about for name, view in views().items()}.items() <= listed["views"].items()
            sizes = {each["name"]: each["items"] for each in listed["datasets"]}
            columns = (await call("views", name="clauses"))["columns"]
            assert {each["name"]: each["comment"] for each in columns} == views()["clauses"].columns
            table = (await call("views", name="data.markup table"))["name"]
            assert (await call("sql", query=f"SELECT count(*) AS n FROM {table}"))["rows"] == [{"n": 80}]

            hit = (await call("search", words="cancelling the policy", top=1))["hits"][0]
            quoted = await call(
                "sql", query=f"SELECT name, text FROM clauses WHERE clause_id = {hit['clause_id']}"
            )
            assert quoted["rows"][0]["name"] == hit["name"] and quoted["rows"][0]["text"] in hit["text"]
            answer = await call("ask", question="How many records are there?", dataset="demo_orders")
            assert answer["rows"] == [[sizes["demo_orders"]]] and answer["sql"]
            (server,) = [each for each in psutil.Process().children() if "mcp" in each.cmdline()]
            assert server.net_connections("inet") == []

    asyncio.run(talk())


def test_sql_has_the_limits_of_the_page_and_errors_say_why(analysed, tmp_path, monkeypatch):
    (secret := tmp_path / "secret.csv").write_text("a\n1\n")

    async def talk():
        async with Client(assistant.build_server(analysed)) as client:

            async def refusal(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                assert result.is_error
                return result.content[0].text

            async def given(query, **arguments):
                return (await client.call_tool("sql", {"query": query, **arguments})).structured_content

            for query, said in {
                "DELETE FROM store.items": "read-only",
                f"COPY items TO '{tmp_path / 'out.csv'}'": "read-only",
                "SELECT 1; SELECT 2": "single query",
                f"FROM read_csv('{secret}')": "no file",
                "SELECT repeat('x', 300000)": "Select less",
                "FROM nowhere": "nowhere",
            }.items():
                assert said in await refusal("sql", query=query)
            assert "Did you mean 'clauses'" in await refusal("views", name="clause")
            assert "several datasets" in await refusal("search", words="premium")
            assert "1000" in await refusal("sql", query="SELECT 1", rows=5000)
            for count, rows, is_cut_short in [(3, 3, False), (4, 3, True), (0, 3, False)]:
                found = await given(f"FROM range({count})", rows=rows)
                assert (len(found["rows"]), found["is_cut_short"]) == (min(count, rows), is_cut_short)
            found = await given("SELECT repeat('x', 90000) FROM range(9)")
            assert (len(found["rows"]), found["is_cut_short"]) == (2, True)
            odd = "SELECT DATE '2027-01-04' AS day, 'nan'::DOUBLE AS figure, [1] AS list"
            assert (await given(odd))["rows"] == [{"day": "2027-01-04", "figure": None, "list": [1]}]
            monkeypatch.setattr(assistant, "PAGE_SECONDS", 1)
            endless = "SELECT sum(hash(range)) FROM range(1000000000000)"
            assert "longer than 1 s" in await refusal("sql", query=endless)

    asyncio.run(talk())
    assert not (tmp_path / "out.csv").exists()


def test_a_workspace_without_datasets_is_refused_at_once(kinfold):
    code, out, err = kinfold("mcp")
    assert (code, out) == (2, "") and "no datasets" in err
