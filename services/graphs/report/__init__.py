"""A table's findings as one report: the cohort, clusters, rules, graph, validation and methods."""

from pathlib import Path

from ....storage import Store, Workspace
from ...writers.files import write_file
from ...writers.report import REPORT_WRITERS, Report
from .findings import clusters, cohort, rules
from .model import graph, methods, validation
from .settings import chosen_settings


def build_report(workspace: Workspace, store: Store) -> Report:
    sections = (cohort, clusters, rules, graph, validation, methods)
    blocks = [block for section in sections for block in section(store)]
    return Report(f"Findings in {store.dataset}", [*blocks, *chosen_settings(workspace, store)])


def write_report(workspace: Workspace, store: Store, path: Path) -> str:
    """Returns a sentence on what was written."""
    write_file(build_report(workspace, store), path, REPORT_WRITERS)
    return f"Wrote the findings in {store.dataset} to {path}."
