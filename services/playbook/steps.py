"""Keeping a dataset's playbook results current, as part of the templates stage."""

from datetime import date
from pathlib import Path
from typing import Any

from ...core.errors import InputError
from ...core.phrases import listed, plural
from ...core.templates import RuleOutcome, lasting_id
from ...storage import Workspace
from ..job import Job


def playbook_text(workspace: Workspace, setting: str | None) -> str:
    if setting is None:
        return ""
    if not (path := workspace.resolve(setting)).is_file():
        raise InputError(f"playbook names {path}, which is no file. A relative path starts at the workspace.")
    return read_text(path)


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"The playbook {path.name} is not text. Save it as UTF-8.") from None


def playbook_state(job: Job) -> Any:
    """All that the results depend on, besides the documents."""
    if not (text := playbook_text(job.workspace, job.settings.playbook)):
        return None
    from .queries import is_dated

    return text, is_dated(job.store) and date.today().isoformat()


def _id(item_id: int, one: RuleOutcome) -> int | None:
    """It follows the rule and what was found, so that an acceptance lapses when either changes."""
    return None if one.outcome == "pass" else lasting_id(item_id, one.rule, one.outcome, one.reason, one.text)


def update_playbook(job: Job) -> list[str]:
    """Returns the lines of its summary."""
    store = job.store
    if not (text := playbook_text(job.workspace, job.settings.playbook)):
        store.clear("playbook_rules", "playbook_results")
        return []
    import polars as pl

    from ..ask.wording import stated
    from . import queries
    from .actions import require_documents
    from .outcomes import outcomes
    from .rules import read_rules

    require_documents(store)
    rules = read_rules(store, text)
    written = [
        rule.written.model_dump()
        | {"rule_number": number, "understood": stated(rule.must), "is_dated": rule.is_dated}
        for number, rule in enumerate(rules, 1)
    ]
    store.replace("playbook_rules", pl.DataFrame(written, infer_schema_length=None))
    schema = [(name, pl.Int64) for name in ("item_id", "rule_number", "clause_id", "deviation_id")]
    schema += [(name, pl.String) for name in ("outcome", "reason", "citation", "text")]
    rows = [
        (item_id, number, one.clause_id, _id(item_id, one), one.outcome, one.reason, one.citation, one.text)
        for item_id, number, one in outcomes(store, rules)
    ]
    store.replace("playbook_results", pl.DataFrame(rows, schema, orient="row"))
    tallies, failing = queries.tallies(store), [row[0] for row in rows if row[4] == "fail"]
    failed = f"{plural(len(failing), 'failure')} in {plural(len(set(failing)), 'document')}"
    lines = [f"The playbook finds {failed}, and leaves {sum(row['unknown'] for row in tallies):,} unknown."]
    idle = [f"“{row['rule']}”" for row in tallies if not (row["pass"] or row["fail"] or row["unknown"])]
    return lines + [f"No document is covered by {listed(idle, 3)}."] * bool(idle)
