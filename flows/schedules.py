"""A dataset's schedule, checked by Prefect's own parser.

The settings model cannot do this: importing Prefect takes a second, and fixes Prefect's settings.
"""

from typing import Any

from prefect.server.schemas.schedules import CronSchedule, IntervalSchedule
from prefect.utilities.asyncutils import run_coro_as_sync

from ..core.errors import InputError
from ..core.settings import validate_dataset
from ..core.settings.schedule import CRON_EXAMPLE


def checked_schedules(dataset: str, written: dict[str, Any]) -> list[dict[str, Any]]:
    """None or one, as `prefect.yaml` writes it. The dataset's other settings are not looked at."""
    schedule = validate_dataset(dataset, {"path": "", "schedule": written.get("schedule")}).schedule
    if schedule is None:
        return []
    key, model = ("interval", IntervalSchedule) if schedule.interval else ("cron", CronSchedule)
    value = schedule.interval.total_seconds() if schedule.interval else schedule.cron
    fields = {key: value, "timezone": schedule.timezone}
    try:
        run_coro_as_sync(model.model_validate(fields).get_dates(n=2))
    except (ValueError, OverflowError):
        advice = CRON_EXAMPLE if schedule.cron else "choose a shorter one"
        raise InputError(
            f"Dataset {dataset}: the setting schedule.{key} = {written['schedule'][key]!r} is wrong: "
            f"Prefect finds no time to run in it; {advice}."
        ) from None
    return [fields]
