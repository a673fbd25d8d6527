"""A redline in the terminal, and what the commands that make one share."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .printing import console, harmless, say

if TYPE_CHECKING:
    from ..core.records import ReadDocument
    from ..core.settings.ingest import IngestSettings
    from ..core.templates import Redline, RedlineClause

RedlineFileOption = Annotated[
    Path | None,
    typer.Option(
        "-o", "--output", metavar="FILE", help="Write the redline as .html, or as .docx with tracked changes."
    ),
]

_SEVERITY_STYLES = {"high": "bold red", "medium": "bold yellow", "low": "dim"}
_SPAN_STYLES = {"same": "", "removed": "red strike", "added": "green underline"}
_PLAIN_MARKS = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}
_CONTEXT_WORDS = 12


def ingest_settings(workspace: Path, dataset: str | None) -> "IngestSettings | None":
    """Those of the dataset that is named or is the only one."""
    from ..storage import Workspace

    place = Workspace(workspace)
    if dataset is None and len(place.datasets()) != 1:
        return None
    return place.settings(place.choose_dataset(dataset)).ingest


def given_file(path: Path, workspace: Path, dataset: str | None) -> "ReadDocument":
    from ..services.intake.actions.new_document import read_file

    return read_file(path, ingest_settings(workspace, dataset))


def given_document(
    given: Path, workspace: Path, dataset: str | None
) -> tuple[str, "ReadDocument", int | None]:
    """The name and content of a file, or else of the dataset's document of that name, with its id."""
    from ..services.templates.actions.reviews import stored_document
    from ..storage import Workspace

    if given.exists() or not Workspace(workspace).results_path.exists():
        return given.name, given_file(given, workspace, dataset), None
    with Workspace(workspace).results(dataset) as store:
        item_id, document = stored_document(store, given)
    return given.as_posix(), document, item_id


def show_redline(redline: "Redline", output: Path | None, sources: tuple[Path, ...]) -> None:
    """Prints the marked clauses, the most severe first, or their reasons if the redline goes to `output`."""
    from ..core.errors import InputError
    from ..core.templates import change_of

    if output and any(output.exists() and each.exists() and output.samefile(each) for each in sources):
        raise InputError(f"The redline would replace {output}. Choose another file with -o.")
    if output and redline.against:
        from ..services.templates.exports.redlines import write_redline

        write_redline(redline, output)
    say(f"{redline.name}{f' against {redline.against}' * bool(redline.against)}", "bold")
    say(redline.verdict)
    for line in redline.scope:
        say(line, "dim")
    for note in redline.notes:
        say(note, "yellow")
    if redline.playbook:
        say("\nPlaybook", "bold")
        for rule in redline.playbook:
            say(str(rule), _SEVERITY_STYLES[rule.severity] if rule.outcome == "fail" else None)
    if redline.particulars:
        say(f"\nNot as in {redline.particulars_from}", "bold")
        for particular in redline.particulars:
            say(str(particular))
    rows = redline.clauses
    deviating = [(row.deviation, row) for row in rows if row.deviation and not row.deviation.accepted]
    deviating.sort(key=lambda pair: -pair[0].risk)
    if output:
        if deviating:
            say("\nDeviations", "bold")
        for each, _ in deviating:
            say(f"{each.severity.capitalize()}: {each.reason}", _SEVERITY_STYLES[each.severity])
        say(f"Wrote the redline to {output}." if redline.against else "There is no redline to write.")
        return
    for _, row in deviating:
        _print_clause(row)
    for row in rows:
        is_marked = any(span.change != "same" for span in row.heading + row.text)
        if is_marked and not row.deviation and change_of(row.heading + row.text) == "same":
            _print_clause(row)


def _print_clause(clause: "RedlineClause") -> None:
    from rich.text import Text

    from ..core.templates import spans_of

    deviation = clause.deviation
    label = " ".join(filter(None, [clause.number, deviation and deviation.heading]))
    say()
    if deviation:
        say(
            f"{deviation.severity.upper()} {deviation.kind}  {label}".rstrip(),
            _SEVERITY_STYLES[deviation.severity],
        )
        say(deviation.reason)
    else:
        say(f"ALSO DIFFERS  {label}".rstrip(), "dim")
    line = Text()
    spans = deviation.redline if deviation and deviation.kind != "changed" else None
    for change, text in spans or (clause.text if deviation else [span for span, _ in spans_of(clause)]):
        words = text.split(" ")
        if change == "same" and len(words) > 3 * _CONTEXT_WORDS:
            text = " ".join([*words[:_CONTEXT_WORDS], "…", *words[-_CONTEXT_WORDS:]])
        line.append(
            harmless(text if sys.stdout.isatty() else _PLAIN_MARKS[change].format(text)), _SPAN_STYLES[change]
        )
    if line:
        console().print(line)
