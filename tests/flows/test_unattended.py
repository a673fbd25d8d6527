"""Scheduled runs under a real `kinfold serve`, reading PostgreSQL and S3, with a server for alerts."""

import re
from contextlib import closing

import httpx

from kinfold.storage.password import read_password
from tests.processes import PrefectApi, background, command, environment, eventually, query, watch_network
from tests.servers import KEY, PASSWORD, SECRET, Relay, files_with, inbox
from tests.services.corrections.desk import policies, shipments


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


def test_a_schedule_reads_both_meets_breaks_alerts_once_and_goes_on_after_acceptance(
    postgres, s3, workspace, tmp_path
):
    postgres.replace("feed", shipments())
    s3.files.pipe({f"data/feed/{n}.txt": text.encode() for n, text in enumerate(policies(8))})
    variables, outside = watch_network(tmp_path / "watch")

    def statuses(dataset):
        runs = query(workspace, f"SELECT status FROM runs WHERE dataset = '{dataset}' ORDER BY run_id")
        return [status for (status,) in runs]

    def wait_for(dataset, status, count):
        eventually(lambda: statuses(dataset).count(status) >= count or "failed" in statuses(dataset), 400)
        assert query(workspace, "SELECT error FROM runs WHERE status = 'failed'") == []

    def counted(dataset):
        return query(workspace, f"SELECT count(*) FROM items WHERE dataset = '{dataset}'")[0][0]

    with inbox() as alerts, closing(Relay(s3.port)) as relay:
        variables |= {"AWS_ACCESS_KEY_ID": KEY, "AWS_SECRET_ACCESS_KEY": SECRET, "KINFOLD_ALERTS": alerts.url}
        orders = {"path": postgres.address(), "ingest.table": "feed", "ingest.credentials": "block:sales"}
        workspace.settings_file.update("orders", orders)
        workspace.settings_file.update(
            "contracts", {"path": "s3://data/feed", "ingest.endpoint": s3.endpoint(relay.port)}
        )
        words = command(workspace, "serve", "--port", 0, "--dashboard-port", 0)
        with background(words, environment(**variables)) as serve:
            api = PrefectApi(serve.wait_for("Prefect UI").split()[-1], workspace)
            serve.wait_for("Serving")
            add_secret_block(api, "sales", PASSWORD)
            for name in ("orders", "contracts"):
                workspace.settings_file.update(name, {"schedule.interval": 5})
            wait_for("orders", "completed", 1)
            wait_for("contracts", "completed", 1)
            relay.sent.clear()

            postgres.execute("UPDATE feed SET weight = weight * 1000")
            s3.files.rm([f"data/feed/{n}.txt" for n in range(6)])
            wait_for("orders", "held", 2)
            wait_for("contracts", "held", 2)
            assert (counted("orders"), counted("contracts")) == (120, 8)
            assert query(workspace, "SELECT max(weight) < 30000 FROM data.orders") == [(True,)]
            [(held,)] = query(
                workspace, "SELECT min(flow_run_id) FROM runs WHERE dataset = 'orders' AND status = 'held'"
            )
            assert api.outcome(held) == "FAILED"
            assert api.client.get(f"/flow_runs/{held}").json()["state_name"] == "Held"
            assert "weight has changed scale" in str(api.of_run("artifacts", held))

            api.start("orders", accept_changes=True)
            address = next(
                found[0] for line in serve.lines if (found := re.search(r"http\S+(?=/login)", line))
            )
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as dashboard:
                dashboard.post("/login", data={"password": read_password(workspace)})
                overview = dashboard.get("/d/contracts").text
                assert "6 of 8 documents are gone" in overview
                token = re.search(r'name="(csrf\w*)" value="([^"]+)"', overview)
                assert dashboard.post("/d/contracts/accept", data={token[1]: token[2]}).is_redirect
            wait_for("orders", "completed", statuses("orders").count("completed") + 1)
            eventually(lambda: counted("contracts") == 2, 400)
            postgres.execute(
                "INSERT INTO feed SELECT 'REF-NEW', goods, weight, miles, truck FROM feed LIMIT 1"
            )
            eventually(lambda: counted("orders") == 121, 400)
            logs = str(api.post("/logs/filter")) + "".join(serve.lines)

        titles = [message["title"] for message in alerts.messages if "findings" not in message["title"]]
        assert sorted(titles) == [
            f"Kinfold, {name}: new data is held back" for name in ("contracts", "orders")
        ]
        assert b"GET /data/" not in relay.sent
    assert not any(secret in logs for secret in (PASSWORD, SECRET, "dummy-hook-token"))
    assert files_with(workspace, PASSWORD, SECRET, "dummy-hook-token") == []
    assert outside.read_text() == ""
