"""The `schedule` table of a dataset's settings. Prefect checks the rest, in `flows/schedules.py`."""

import re
from datetime import timedelta
from typing import Annotated, Any, Self
from zoneinfo import available_timezones

from pydantic import BeforeValidator, field_validator, model_validator

from .section import Section

_UNITS = {
    "seconds": ("", "s", "sec", "secs", "second"),
    "minutes": ("m", "min", "mins", "minute"),
    "hours": ("h", "hr", "hrs", "hour"),
    "days": ("d", "day"),
    "weeks": ("w", "week"),
}
CRON_EXAMPLE = 'write five fields, such as "0 6 * * 1-5"'


def _read_interval(value: Any) -> timedelta:
    if isinstance(value, timedelta):
        return value
    if match := re.fullmatch(r"(\d{1,8}(?:\.\d+)?)\s*([a-z]*)", str(value).strip().lower()):
        for unit, spellings in _UNITS.items():
            if match[2] in (unit, *spellings):
                return timedelta(**{unit: float(match[1])})
    raise ValueError('write a number of seconds, minutes, hours, days or weeks, such as "15 minutes"')


class ScheduleSettings(Section):
    cron: str | None = None
    """When to run, such as `"0 6 * * 1-5"` for six o'clock on working days."""
    interval: Annotated[timedelta, BeforeValidator(_read_interval)] | None = None
    """How often to run instead, such as `"15 minutes"` or a number of seconds."""
    timezone: str = "UTC"
    """The schedule's time zone, such as `"Europe/Berlin"`."""

    @field_validator("cron")
    @classmethod
    def _has_five_fields(cls, cron: str) -> str:
        if len(cron.split()) != 5:  # Cron libraries disagree on which of six is the seconds.
            raise ValueError(CRON_EXAMPLE)
        return cron

    @field_validator("timezone")
    @classmethod
    def _is_zone(cls, name: str) -> str:
        if name not in available_timezones():
            raise ValueError('it is not a time zone; write one such as "Europe/Berlin"')
        return name

    @model_validator(mode="after")
    def _is_cron_or_interval(self) -> Self:
        if (self.cron is None) == (self.interval is None):
            raise ValueError("give either cron or interval")
        if self.interval is not None and self.interval < timedelta(seconds=1):
            raise ValueError("the interval must be at least a second")
        return self
