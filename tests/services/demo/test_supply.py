from kinfold.services.demo.supply import install_supply
from kinfold.tasks.chain import run_chain
from tests.processes import query


def test_it_shows_an_amendment_a_playbook_failure_and_a_taught_provision(workspace):
    run_chain(workspace, install_supply(workspace))
    amended = "SELECT name, value, original_value FROM key_terms WHERE amended_by IS NOT NULL"
    assert query(workspace, amended) == [("flour.txt", "750000 GBP", "100000 GBP")]
    assert query(
        workspace, "SELECT name, rule FROM playbook_results WHERE outcome <> 'pass' ORDER BY ALL"
    ) == [
        ("cartons.txt", "no exclusivity"),
        ("cartons.txt", "term at most three years"),
    ]
    taught = "SELECT DISTINCT name FROM provisions WHERE provision = 'product_recall' ORDER BY name"
    assert query(workspace, taught) == [("dairy.txt",), ("flour.txt",)]
    assert not query(workspace, "FROM provisions WHERE provision = 'uncapped_liability'")
