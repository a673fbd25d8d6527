import pytest

from tests.services.corrections.desk import Desk, policies, shipments, write_policies


@pytest.fixture
def contracts(workspace, tmp_path):
    return Desk(workspace, write_policies(tmp_path / "contracts", policies())).run()


@pytest.fixture
def table(workspace, tmp_path):
    shipments().write_csv(tmp_path / "shipments.csv")
    return Desk(workspace, tmp_path / "shipments.csv").run()
