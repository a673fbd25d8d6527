"""Scheduled runs under a real `kinfold serve`, reading PostgreSQL and S3, with a server for alerts."""

import re
from contextlib import closing

import httpx

from kinfold.storage.password import read_password
from tests.processes import PrefectApi, background, command, environment, eventually, query, watch_network
from tests.servers import KEY, PASSWORD, SECRET, Relay, files_with, inbox
from tests.services.corrections.desk import policies


def add_secret_block(api, name, value):
    from prefect.blocks.system import Secret

    kind = api.client.get("/block_types/slug/secret")
    fields = Secret._to_block_type().model_dump(mode="json", include={"name", "slug"})
    type_id = (kind.json() if kind.is_success else api.post("/block_types/", fields))["id"]
    schema = api.post("/block_schemas/", {"block_type_id": type_id, "fields": Secret.model_json_schema()})
    block = {
        "name": name,
        "data": {"value": value},
        "block_type_id": type_id,
        "block_schema_id": schema["id"],
    }
    api.post("/block_documents/", block)


def test_a_schedule_meets_a_break_holds_alerts_once_and_goes_on_after_acceptance(
    postgres, s3, workspace, tmp_path
):
    """The contracts are in a bucket, and their register, which labels them, is in PostgreSQL."""
    s3.files.pipe({f"data/feed/{n}.txt": text.encode() for n, text in enumerate(policies(12))})
    postgres.execute(
        "CREATE TABLE register AS SELECT n || '.txt' AS file, 90 + n % 5 AS fee FROM generate_series(0, 11) n"
    )
    variables, outside = watch_network(tmp_path / "watch")
    variables |= {"AWS_ACCESS_KEY_ID": KEY, "AWS_SECRET_ACCESS_KEY": SECRET, "PGPASSWORD": PASSWORD}

    def runs(status):
        assert query(workspace, "SELECT error FROM runs WHERE status = 'failed'") == []
        return query(workspace, f"SELECT flow_run_id FROM runs WHERE status = '{status}' ORDER BY run_id")

    def lowest_fee():
        return query(workspace, "SELECT min(fee) FROM data.contracts")[0][0]

    with inbox() as alerts, closing(Relay(s3.port)) as relay:
        source = {"path": "s3://data/feed", "ingest.endpoint": s3.endpoint(relay.port)}
        labels = {"ingest.labels": postgres.address(), "ingest.table": "register"}
        workspace.settings_file.update("contracts", source | labels | {"alerts.to": "block:duty"})
        words = command(workspace, "serve", "--port", 0, "--dashboard-port", 0)
        with background(words, environment(**variables)) as serve:
            api = PrefectApi(serve.wait_for("Prefect UI").split()[-1], workspace)
            serve.wait_for("Serving")
            add_secret_block(api, "duty", alerts.url)
            workspace.settings_file.update("contracts", {"schedule.interval": 5})
            eventually(lambda: runs("completed"), 900)
            relay.sent.clear()

            postgres.execute("UPDATE register SET fee = fee * 100")
            (held,) = eventually(lambda: runs("held")[1:] and runs("held")[0], 900)
            assert lowest_fee() == 90
            assert api.client.get(f"/flow_runs/{held}").json()["state_name"] == "Held"
            assert "fee has changed scale" in str(api.of_run("artifacts", held))

            address = re.search(r"Dashboard.*?(http://[\d.:]+)", "".join(serve.lines))[1]
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as dashboard:
                dashboard.post("/login", data={"password": read_password(workspace)})
                overview = dashboard.get("/d/contracts").text
                assert "100 times larger" in overview
                token = re.search(r'name="(csrf\w*)" value="([^"]+)"', overview)
                assert dashboard.post("/d/contracts/accept", data={token[1]: token[2]}).is_redirect
            eventually(lambda: lowest_fee() == 9000, 900)
            postgres.execute("UPDATE register SET fee = 8900 WHERE file = '0.txt'")
            eventually(lambda: lowest_fee() == 8900, 900)
            logs = str(api.post("/logs/filter")) + "".join(serve.lines)

        titles = [message["title"] for message in alerts.messages]
        assert [title for title in titles if "held" in title or "failed" in title] == [
            "Kinfold, contracts: new data is held back"
        ]
        assert b"list-type=2" in relay.sent
        assert b"GET /data/" not in relay.sent
    assert not any(secret in logs for secret in (PASSWORD, SECRET, "dummy-hook-token"))
    assert files_with(workspace, PASSWORD, SECRET, "dummy-hook-token") == []
    assert outside.read_text() == ""
