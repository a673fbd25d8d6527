"""Sending each destination, through Apprise, what it has not been told."""

import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from ...core.errors import KinfoldError
from ...core.secrets import reveal
from ...core.settings import validate_dataset
from ...core.settings.alerts import AlertsSettings
from ...storage import Store, Workspace
from .ledger import Ledger, load_ledger, save_ledger
from .queries import AlertTopic, result_topics, run_topics

if TYPE_CHECKING:
    from apprise import Apprise

_VARIABLE = "KINFOLD_ALERTS"
_MOST_LINES, _LONGEST_LINE = 10, 400


def send_alerts(
    workspace: Workspace, store: Store, run_id: int, overrides: Mapping[str, Any], *, published: bool
) -> None:
    """Never raises: what goes wrong is noted for the status, and what is unsent waits for the next run."""
    ledger = Ledger(load_ledger(workspace, store.dataset).sent)
    with _noting_faults(ledger, "Alerts"):
        settings = _settings(workspace, store.dataset, overrides)
        usual = [f"env:{_VARIABLE}"] if os.environ.get(_VARIABLE) else []
        if references := usual if settings.to is None else settings.to:
            topics = [
                *run_topics(store, run_id),
                *(result_topics(store, settings.notice_days) if published else ()),
            ]
            for reference in references:
                with _noting_faults(ledger, f"Alerts to {reference}"), _without_apprise_logs():
                    for name, destination in _destinations(reference):
                        _tell(name, destination, topics, store.dataset, settings, ledger)
    with _noting_faults(ledger, "The record of alerts"):
        save_ledger(workspace, store.dataset, ledger)


def _settings(workspace: Workspace, dataset: str, overrides: Mapping[str, Any]) -> AlertsSettings:
    """By themselves, so that a run which another wrong setting has failed is told of."""
    written = {"path": "", "alerts": workspace.settings_file.written()[dataset].get("alerts", {})}
    own = {key: value for key, value in overrides.items() if key.partition(".")[0] == "alerts"}
    return validate_dataset(dataset, written, own).alerts


def _destinations(reference: str) -> Iterator[tuple[str, "Apprise"]]:
    """Each is named by its place, since its URL is a secret."""
    from apprise import Apprise

    for number, url in enumerate(reveal(reference).split(), 1):
        yield reference if number == 1 else f"{reference} (URL {number})", Apprise(url)


def _tell(
    name: str,
    destination: "Apprise",
    topics: list[AlertTopic],
    dataset: str,
    settings: AlertsSettings,
    ledger: Ledger,
) -> None:
    if not len(destination):
        ledger.faults.append(f"Alerts to {name} were not sent: it is not a URL that Apprise can use.")
        return
    sent = set(ledger.sent.get(name, ()))
    for topic in topics:
        if new := [matter for matter in topic.matters if matter.key not in sent]:
            title, body = (
                f"Kinfold, {dataset}: {topic.title}",
                _body(topic._replace(matters=new), dataset, settings),
            )
            if not destination.notify(body, title, notify_type="warning", body_format="text"):
                ledger.faults.append(
                    f"Alerts to {name} were not sent: it refused them or did not answer. "
                    "The next run tries again."
                )
                return
            ledger.sent.setdefault(name, []).extend(matter.key for matter in new)


def _body(topic: AlertTopic, dataset: str, settings: AlertsSettings) -> str:
    lines = [
        " ".join(f"{matter.line} {(settings.quote and matter.quotation) or ''}".split())[:_LONGEST_LINE]
        for matter in topic.matters[:_MOST_LINES]
    ]
    if more := len(topic.matters) - len(lines):
        lines.append(f"... and {more:,} more.")
    return "\n".join([*lines, "", f"{settings.link.rstrip('/')}/d/{quote(dataset, safe='')}{topic.page}"])


@contextmanager
def _noting_faults(ledger: Ledger, what: str) -> Iterator[None]:
    """Another program's message may repeat the URL, so only its kind is kept."""
    try:
        yield
    except Exception as error:
        cause = str(error) if isinstance(error, KinfoldError) else f"{type(error).__name__}."
        ledger.faults.append(f"{what} failed: {cause}")


@contextmanager
def _without_apprise_logs() -> Iterator[None]:
    """They may hold a destination's URL."""
    logger = logging.getLogger("apprise")
    before, logger.propagate = logger.propagate, False
    try:
        yield
    finally:
        logger.propagate = before
