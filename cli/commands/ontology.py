"""`kinfold ontology`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..options import DEFAULT_WORKSPACE, DatasetOption, WorkspaceOption
from ..printing import note, say

if TYPE_CHECKING:
    from ...services.describe.actions.ontology_files import Verdict

app = typer.Typer()
commands = typer.Typer(no_args_is_help=True, help="Check, extend and exchange ontologies.")
app.add_typer(commands, name="ontology")

NameArgument = Annotated[
    str | None,
    typer.Argument(
        metavar="[ONTOLOGY]",
        help="A shipped ontology's name, or a file or folder. Without it, the dataset's.",
    ),
]


@commands.command()
def check(
    name: NameArgument = None, dataset: DatasetOption = None, workspace: WorkspaceOption = DEFAULT_WORKSPACE
) -> None:
    """Check an ontology, and count what it holds."""
    from ...services.describe.actions.ontology_files import check_ontology, ontology_paths
    from ...storage import Workspace

    verdicts = [check_ontology(path) for path in ontology_paths(Workspace(workspace), dataset, name)]
    for verdict in verdicts:
        _show(verdict)
    if any(verdict.faults for verdict in verdicts):
        raise typer.Exit(2)


@commands.command()
def suggest(
    most: Annotated[int, typer.Option("--top", min=1, help="How many terms to list.")] = 40,
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """List frequent terms that the ontology lacks, as YAML to paste in."""
    from ...services.describe.actions.ontology_files import suggested_entries
    from ...storage import Workspace

    with Workspace(workspace).results(dataset) as store:
        say(suggested_entries(store, most))
    note("Keep the lines that you want in a file, then: kinfold run --set describe.ontology=FILE")


@commands.command("import")
def import_(
    source: Annotated[Path, typer.Argument(metavar="FILE", help="SKOS as Turtle, RDF/XML or N-Triples.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The YAML file to write.")],
    extends: Annotated[str | None, typer.Option(help="The ontology to build on, such as contracts.")] = None,
    language: Annotated[str, typer.Option(help="The language of the labels to take.")] = "en",
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Turn a SKOS vocabulary into an ontology file."""
    from ...services.describe.actions.ontology_files import import_skos

    _show(import_skos(source, output, extends, language))
    note(f"To use it: kinfold run --set describe.ontology={output.resolve()}")


@commands.command()
def export(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="A .ttl, .rdf, .nt or .yaml file.")
    ],
    name: NameArgument = None,
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Write an ontology, with all that it extends, as SKOS or as one YAML file."""
    from ...ontology.files import load_ontology, locate
    from ...services.describe.actions.ontology_files import export_ontology
    from ...services.describe.steps.ontologies import ontology_in_use
    from ...storage import Workspace

    if name:
        ontology = load_ontology(locate(name, Path.cwd()))
    else:
        with Workspace(workspace).results(dataset) as store:
            ontology = ontology_in_use(store)
    export_ontology(ontology, output)
    note(f"Wrote the {ontology.name} ontology to {output}.")


def _show(verdict: "Verdict") -> None:
    from ...core.phrases import listed, plural

    ontology = verdict.ontology
    for line in (*verdict.faults, *verdict.notes):
        note(line)
    sizes = {
        "concept": len(ontology.concepts),
        "relation": len(ontology.relations),
        "clause type": len(ontology.clause_types),
        "key term": sum(term.shown for term in ontology.key_terms.values()),
        "place": len(ontology.places),
    }
    outcome = plural(len(verdict.faults), "fault") if verdict.faults else "No faults"
    say(f"{ontology.name}: {listed([plural(count, noun) for noun, count in sizes.items()])}. {outcome}.")
