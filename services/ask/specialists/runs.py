"""The specialist in runs: when they were, what they changed and what they skipped."""

from collections import Counter
from collections.abc import Iterator

from ....core.phrases import listed, plural
from ..answers import Answer
from ..grammar.reading import QuestionReading
from ..grammar.vocabulary import Vocabulary
from ..queries import findings
from ..specialist import Specialist, over_results
from ..wording import shown

_CHANGES = {"added": ("added", "born"), "removed": ("removed", "deleted", "dissolved")}


def specialists(vocabulary: Vocabulary) -> Iterator[Specialist]:
    examples = [
        "What changed since the last run?",
        "When was the last run?",
        "Which files were skipped?",
        "Did the last run fail?",
        "Which stage was the slowest?",
    ]
    yield over_results("runs", "when the chain ran, what changed and what was skipped", examples, _answer)


def _answer(reading: QuestionReading) -> Answer | None:
    about_run = reading.take("run")
    reading.take("count")
    if reading.take("skipped"):
        reading.take("why")
        table = findings.skipped(reading.query)
        text = (
            f"{plural(table.total, 'file was', 'files were')} skipped."
            if table.total
            else "None found: no file was skipped."
        )
        return reading.answer("List the files that were skipped", text, table)
    change = reading.find("changed", *_CHANGES)
    if change and (about_run or change.text.lower().endswith(("ed", "changes", "new"))):
        return _changes(reading)
    if not about_run and not reading.find("stage"):
        return None
    if reading.take("stage") or reading.find("how_long"):
        reading.take("how_long", "per", "all", "highest")
        table = findings.stages(reading.query)
        text = f"The last run's stages took {shown(float(sum(row[2] for row in table.rows)))} seconds."
        return reading.answer("The stages of the last completed run", text, table)
    reading.take("when", "failed", "why")
    table = findings.runs(reading.query)
    number, status, started, _, error = table.rows[0]
    ended = "was held" if status == "held" else status
    failed = sum(row[1] in ("failed", "crashed") for row in table.rows)
    text = (
        f"The last run, number {number}, started at {started:%Y-%m-%d %H:%M} UTC and {ended}. {error or ''}"
    )
    text = f"{text.strip()} Of {plural(table.total, 'run')}, {failed or 'none'} failed or crashed."
    return reading.answer("List the runs, the latest first", text, table)


def _changes(reading: QuestionReading) -> Answer:
    reading.take("changed")
    cues = [cue for cue in _CHANGES if reading.take(cue)]
    subjects = [cue for cue in ("item", "cluster", "form", "rule") if reading.take(cue)]
    reading.take("or" if len(cues) > 1 else "")
    table = findings.changes(reading.query, [ending for cue in cues for ending in _CHANGES[cue]], subjects)
    what = " or ".join(cues) or "changed"
    kinds = Counter(row[1].replace("_", " ") for row in table.rows)
    counts = listed([f"{kind} ({count:,})" for kind, count in kinds.items()])
    text = (
        f"What the last run {what}: {counts}."
        if table.total
        else f"None found: the last run {what} nothing of the kind."
    )
    return reading.answer(f"What the last completed run {what}", text, table)
