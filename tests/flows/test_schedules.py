import subprocess
import sys

import pytest

from kinfold.core.errors import InputError
from kinfold.flows.schedules import checked_schedules
from tests.processes import kinfold


@pytest.mark.parametrize("cron", ["0 6 * * 1-5", "0 6 L * *", "0 6 * * 5#2", "0 6 29 2 *"])
def test_what_prefect_can_run_is_accepted(cron):
    assert checked_schedules("a", {"schedule": {"cron": cron}}) == [{"cron": cron, "timezone": "UTC"}]


@pytest.mark.parametrize(
    "schedule",
    [
        {"cron": "0 6 LW * *"},
        {"cron": "0 6 * * 5L"},
        {"cron": "61 6 * * *"},
        {"cron": "0 6 31 2 *"},
        {"interval": "99999999 weeks"},
    ],
)
def test_what_prefect_cannot_run_is_refused(schedule):
    with pytest.raises(InputError, match=r"schedule\.\w+ = '.*' is wrong"):
        checked_schedules("a", {"schedule": schedule})


def test_a_run_refuses_a_wrong_schedule_and_takes_it_back(workspace, tmp_path):
    (table := tmp_path / "fruit.csv").write_text("fruit,grams\napple,180\npear,170\nplum,60\n")
    workspace.settings_file.update("fruit", {"path": str(table)})
    refused = kinfold(workspace, "run", "--set", "schedule.cron=0 6 LW * *")
    assert refused.returncode == 2
    assert "schedule.cron = '0 6 LW * *' is wrong" in refused.stderr
    assert workspace.settings("fruit").schedule is None


def test_reading_a_schedule_does_not_import_prefect():
    check = """
import sys
from kinfold.core.settings import validate_dataset
validate_dataset("a", {"path": "a.csv", "schedule": {"cron": "0 6 * * *"}})
assert "prefect" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", check], check=True)
