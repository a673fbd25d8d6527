"""A document's key terms: those that it states, and the dates that follow from them."""

import re
from collections.abc import Mapping
from datetime import date, timedelta
from decimal import Decimal
from typing import Literal, NamedTuple

import polars as pl
from dateutil.relativedelta import relativedelta

from .quotations import FIGURE
from .values import read_value

_MONTHS_AND_DAYS = {"year": (12, 0), "month": (1, 0), "week": (0, 7), "day": (0, 1)}
CALENDAR_TERMS = ("next_renewal", "notice_deadline")

Status = Literal["stated", "derived", "redacted", "not_found"]


class Term(NamedTuple):
    """One row of a document's key terms.

    The calendar terms hold their first occurrence. `renews_on` and the months and days between renewals and
    of notice let a reader move them on to any later day.
    """

    term: str
    value: str | None = None
    status: Status = "not_found"
    position: int | None = None
    role: str | None = None
    number: float | None = None
    unit: str | None = None
    corrected: bool = False
    renews_on: date | None = None
    renewal_months: int | None = None
    renewal_days: int | None = None
    notice_months: int | None = None
    notice_days: int | None = None


TERM_SCHEMA = dict.fromkeys(Term._fields, pl.Int32) | dict.fromkeys(
    ("term", "value", "status", "role", "unit"), pl.String
)
TERM_SCHEMA |= {"number": pl.Float64, "corrected": pl.Boolean, "renews_on": pl.Date}


def stated(term: str, position: int | None, value: str | None, unit: str | None, redacted: bool) -> Term:
    if value is None:
        return Term(term, status="redacted" if redacted else "not_found", position=position)
    if unit is None:
        return Term(term, value, "stated", position)
    if unit.isupper():
        shown = f"{Decimal(value):.2f} {unit}" if re.search(r"\.\d$", value) else f"{value} {unit}"
    else:
        shown = f"{value}%" if unit == "%" else f"{value} {unit}{'s' * (value != '1')}"
    return Term(term, shown, "stated", position, number=float(value), unit=unit)


def qualified(term: Term, qualifier: str | None) -> Term:
    """A figure with the words around it. With no number, nothing is compared with it or derived from it."""
    if not (qualifier and term.value):
        return term
    return term._replace(value=qualifier.replace(FIGURE, term.value, 1), number=None, unit=None)


def corrected(term: str, text: str, dollar: str) -> Term:
    """What a person entered, as a number or a date if it is one, so that derived dates follow it."""
    found = read_value(text := text.strip())
    if found and found.value and not found.month_first:
        unit = dollar if found.any_dollar else found.unit
        return stated(term, None, found.value, unit, False)._replace(corrected=True)
    return stated(term, None, text or None, None, False)._replace(corrected=True)


def with_derived(found: Mapping[str, Term]) -> dict[str, Term]:
    """Adds the start and expiry where none is stated, and the calendar terms. A gap gives nothing."""
    terms = dict(found)
    made = terms.get("agreement_date")
    if "effective_date" not in terms and made and (says_so := terms.get("starts_when_made")):
        status = "derived" if made.value else made.status
        terms["effective_date"] = Term("effective_date", made.value, status, says_so.position)
    expiry = terms.get("expiry_date", Term("expiry_date"))
    if expiry.status == "not_found" and not expiry.corrected and (length := terms.get("term")):
        unknown = expiry._replace(position=length.position) if _has_figure(length) else expiry
        terms["expiry_date"] = expiry = _expiry(_start(terms), length) or unknown
    if not _has_figure(terms.get("renewal", Term("renewal"))):
        terms |= _implied_renewal(terms)
    renews = terms.get("renews_automatically")
    if renews and (renews.value or "").lower() == "yes":
        terms = _calendar(expiry, terms) | terms
    return terms


def _has_figure(term: Term) -> bool:
    return term.corrected or bool(re.search(r"\d", term.value or ""))


def _implied_renewal(terms: Mapping[str, Term]) -> dict[str, Term]:
    """For a contract that renews "annually", or "for the same period"."""
    if yearly := terms.get("renews_yearly"):
        return {"renewal": stated("renewal", yearly.position, "1", "year", False)}
    if (same := terms.get("renews_alike")) and (length := terms.get("term")) and length.number:
        return {
            "renewal": length._replace(
                term="renewal", status="derived", position=same.position, corrected=False
            )
        }
    return {}


def _start(terms: Mapping[str, Term]) -> Term | None:
    """The day from which the term is counted. The day of a later event, such as a launch, is unknown."""
    if "term_starts_later" in terms:
        return None
    effective = terms.get("effective_date")
    if effective and (effective.value or effective.position is not None):
        from_making = "term_runs_from_making" in terms and not effective.corrected
        return terms.get("agreement_date", effective) if from_making else effective
    return None if "starts_on_event" in terms else terms.get("agreement_date")


def _expiry(start: Term | None, length: Term) -> Term | None:
    if not start:
        return None
    if "redacted" in (start.status, length.status):
        return Term("expiry_date", status="redacted", position=length.position)
    first_day, span = _day(start), _span(length)
    end = first_day and span and _moved(first_day, *span)
    return Term("expiry_date", end.isoformat(), "derived", length.position) if end else None


def _calendar(expiry: Term, terms: Mapping[str, Term]) -> dict[str, Term]:
    if not (renews_on := _day(expiry)):
        return {
            name: Term(name, status=expiry.status) for name in CALENDAR_TERMS if expiry.status == "redacted"
        }
    months, days = _span(terms.get("renewal")) or (0, 0)
    renewal = Term("next_renewal", renews_on.isoformat(), "derived", terms["renews_automatically"].position)
    renewal = renewal._replace(
        renews_on=renews_on, renewal_months=months, renewal_days=days, notice_months=0, notice_days=0
    )
    calendar = {"next_renewal": renewal}
    notice, stops = terms.get("notice_period"), terms.get("notice_stops_renewal")
    if notice and (notice.corrected or stops):
        if (span := _span(notice)) and (deadline := _moved(renews_on, -span[0], -span[1])):
            calendar["notice_deadline"] = renewal._replace(
                term="notice_deadline", value=deadline.isoformat(), position=notice.position,
                notice_months=span[0], notice_days=span[1],
            )  # fmt: skip
        elif notice.status == "redacted":
            calendar["notice_deadline"] = Term("notice_deadline", status="redacted", position=notice.position)
    return calendar


def _day(term: Term) -> date | None:
    try:
        return date.fromisoformat(term.value or "")
    except ValueError:
        return None


def _span(term: Term | None) -> tuple[int, int] | None:
    """Whole months and days. Business days have none, since the holidays are unknown."""
    if not term or not term.number or term.unit not in _MONTHS_AND_DAYS or term.number > 100_000:
        return None
    months, days = (term.number * size for size in _MONTHS_AND_DAYS[term.unit])
    return (int(months), int(days)) if months.is_integer() and days.is_integer() else None


def _moved(day: date, months: int, days: int) -> date | None:
    try:
        return day + relativedelta(months=months) + timedelta(days)
    except (OverflowError, ValueError):
        return None
