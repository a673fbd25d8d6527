"""Templates and deviations: planted changes, agreement with SPDX, held-out versions, and speed."""

import difflib
import re
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import fmean, median
from unittest.mock import patch

import polars as pl
from lxml import etree
from rapidfuzz import fuzz
from rapidfuzz.distance import LCSseq
from rapidfuzz.utils import default_process

from kinfold.core.templates import Template
from kinfold.engines.templates.building import FormCopies, build_template
from kinfold.engines.templates.copies import Copy
from kinfold.ontology.meaning import load_meaning
from kinfold.services.demo.contracts import generate_contracts
from kinfold.services.intake.actions.new_document import read_file
from kinfold.services.provisions.steps import weights
from kinfold.storage import Store, Workspace
from kinfold.tasks.chain import RunOptions, run_chain
from training.provisions import CUAD, Corpus

from .harness import analysed, main, report, seconds
from .planted_forms import Planted, PlantedCopy, copies_of, real_forms

GRAVE = "SELECT name, kind, coalesce(text, template_text), heading FROM deviations WHERE severity <> 'low'"


@contextmanager
def _analysed_texts(documents: Iterable[tuple[str, str]]) -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in documents:
            Path(folder, name).write_text(text, encoding="utf-8")
        with analysed(Path(folder), until="templates") as workspace:
            yield workspace


def planted_copies(data: Path, sizes: Sequence[int], seed: int) -> list[PlantedCopy]:
    random = Random(seed)
    forms, spare = real_forms(data, len(sizes), random)
    return [
        copy
        for index, (form, size) in enumerate(zip(forms, sizes, strict=True))
        for copy in copies_of(form, spare, f"form{index}", size, random)
    ]


def is_planted(planted: Planted | None, kind: str, text: str) -> bool:
    """The right kind, on the right clause."""
    return bool(
        planted
        and planted.kind == kind
        and fuzz.token_set_ratio(planted.text, text, processor=default_process) >= 85
    )


def planted(data: Path) -> None:
    """The whole chain on text files, so that errors in clauses and forms count too."""
    hits, misses, raised = Counter(), Counter(), 0
    for seed in (101, 102, 103):
        copies = planted_copies(data, [10, 20, 50, 100, 10, 20, 50, 100], seed)
        with _analysed_texts(copy[:2] for copy in copies) as workspace, workspace.results() as store:
            found = store.rows(GRAVE)
        truth = {copy.name: copy.planted for copy in copies}
        caught = {name for name, kind, text, _ in found if is_planted(truth[name], kind, text or "")}
        raised += len(found)
        for name, change in truth.items():
            if change:
                (hits if name in caught else misses)[change.how] += 1
    report("planted changes", hits.total() + misses.total())
    report("recall", hits.total() / (hits.total() + misses.total()), at_least=0.97)
    report("precision", hits.total() / raised, at_least=0.95)
    print(f"missed: {dict(misses) or 'none'}")


_LABELLED_TYPES = {
    "governing law": "governing_law", "term": "expiration", "renewal": "renewal_term",
    "assignment": "assignment_restriction", "limitation of liability": "cap_on_liability",
    "license grant": "license_grant", "insurance": "insurance", "audit rights": "audit_rights",
    "termination for convenience": "termination_for_convenience", "exclusivity": "exclusivity",
    "non-compete": "non_compete", "change of control": "change_of_control",
    "liquidated damages": "liquidated_damages",
}  # fmt: skip


def score_absences(store: Store, labelled: set[tuple[str, str]]) -> None:
    """`labelled` has each document's provisions. Peers are the rest of a cluster, if four or more."""
    said = {
        (Path(name).stem, _LABELLED_TYPES[label])
        for name, label in store.rows(
            "SELECT name, regexp_extract(reason, 'Has no clause on ([^;]+)', 1) FROM deviations"
        )
        if label in _LABELLED_TYPES
    }
    true = set()
    for (names,) in store.rows("SELECT list(name) FROM assignments GROUP BY cluster_id HAVING count(*) > 4"):
        docs = [Path(name).stem for name in names]
        for provision in _LABELLED_TYPES.values():
            lacking = [(doc, provision) for doc in docs if (doc, provision) not in labelled]
            true.update(lacking if 2 * (len(docs) - len(lacking)) > len(docs) - 1 else ())
    report(
        f"  of {len(said)} absences said, CUAD agrees with", len(said - labelled) / len(said), at_least=0.95
    )
    report(
        f"  of {len(true)} true absences of what most peers have, said",
        len(said & true) / len(true),
        at_least=0.5,
    )


def absences(data: Path) -> None:
    """Each half of the filers by itself, with provision weights that were trained on the other half."""
    corpus = Corpus(data, CUAD)
    labelled = set(corpus.spans.select("doc_id", "provision").rows())
    for half, title in enumerate(("design half", "held-back half")):
        docs = [doc for doc, filer in corpus.filers.items() if zlib.crc32(filer.encode()) % 2 == half]
        texts = (
            (f"{doc}.txt", (corpus.folder / f"docs/{doc}.txt").read_text(encoding="utf-8")) for doc in docs
        )
        print(title)
        with tempfile.TemporaryDirectory() as folder, patch.object(weights, "WEIGHTS", Path(folder)):
            weights.save_weights(corpus.weights(without=docs), Path(folder), None, "")
            with _analysed_texts(texts) as workspace, workspace.results() as store:
                score_absences(store, labelled)


def demo(_: Path) -> None:
    contracts = list(generate_contracts(600, seed=7))
    with (
        _analysed_texts((each.name, each.text) for each in contracts) as workspace,
        workspace.results() as store,
    ):
        found = [(name, kind, heading.casefold()) for name, kind, _, heading in store.rows(GRAVE)]
    truth = {
        (each.name, each.oddity.kind, each.oddity.heading.casefold()) for each in contracts if each.oddity
    }
    report("recall of the generator's oddities", len(truth.intersection(found)) / len(truth), at_least=0.97)
    report("precision", len(truth.intersection(found)) / len(found), at_least=0.95)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def _template_of(copies: Sequence[Copy]) -> Template:
    return build_template(FormCopies(1, "", copies), load_meaning())[0]


def _families(folder: Path, labels: pl.DataFrame) -> Iterator[tuple[str, list[Copy]]]:
    for (label,), rows in labels.group_by("label", maintain_order=True):
        yield (
            label,
            [
                Copy.of(read_file(folder / "docs" / name).clauses, item_id)
                for item_id, name in enumerate(rows["file"], 1)
            ],
        )


def _fixed_words(template: Template, roles: Sequence[str]) -> list[str]:
    words = []
    for clause in template.clauses:
        wording = clause.wording
        for slot in reversed(clause.slots):
            wording = f"{wording[: slot.start]} {wording[slot.end :]}"
        words += _words(wording) if clause.role in roles else []
    return words


def _spdx_words(path: Path, variable: str) -> list[str]:
    text = etree.parse(path).find(".//{*}text")
    assert text is not None
    etree.strip_elements(text, *(f"{{*}}{tag}" for tag in variable.split()), with_tail=False)
    return _words(" ".join(map(str, text.itertext())))


def licences(data: Path) -> None:
    """The words of key clauses, outside slots, against SPDX's words outside all that it lets vary;
    in order.
    """
    folder, scores = data / "documents/licence_variants", {}
    for label, copies in _families(folder, pl.read_csv(folder / "labels.csv")):
        ours = _fixed_words(_template_of(copies), ["key"])
        theirs = _spdx_words(folder / f"templates/{label}.xml", "alt optional bullet copyrightText titleText")
        scores[label] = 2 * LCSseq.similarity(ours, theirs) / (len(ours) + len(theirs))
    report("mean F1 of fixed words", fmean(scores.values()), at_least=0.9)
    print(
        "lowest:",
        ", ".join(f"{label} {scores[label]:.2f}" for label in sorted(scores, key=scores.__getitem__)[:5]),
    )


def versions(data: Path) -> None:
    """Each version in turn is held out.
    A word is covered if it lies in a run of five that the template has.
    """
    folder = data / "documents/terms_versions"
    shares: dict[tuple[str, ...], list[float]] = {("key", "optional"): [], ("key",): []}
    for _, copies in _families(folder, pl.read_csv(folder / "labels.csv")):
        for held_out in copies:
            template = _template_of([copy for copy in copies if copy is not held_out])
            words = _words(" ".join(" ".join(wording) for wording in held_out.wordings))
            for roles, found in shares.items():
                fixed = _fixed_words(template, roles)
                runs = {tuple(fixed[at : at + 5]) for at in range(len(fixed))}
                covered = {
                    at + k for at in range(len(words)) if tuple(words[at : at + 5]) in runs for k in range(5)
                }
                found.append(len(covered) / len(words))
    report("median share of a held-out version covered", median(shares["key", "optional"]), at_least=0.9)
    report("by key clauses alone", median(shares["key",]))


def _stage_seconds(workspace: Workspace) -> float:
    options = RunOptions(force=["templates"])
    return min(
        run_chain(workspace, "sample", options, until="templates")["templates"].seconds for _ in range(3)
    )


def _against_difflib(what: str, documents: Sequence[tuple[str, str]]) -> float:
    with _analysed_texts(documents) as workspace:
        ours = _stage_seconds(workspace)

    def diff_each() -> None:
        matcher = difflib.SequenceMatcher(b=documents[0][1].split())
        for _, text in documents:
            matcher.set_seq1(text.split())
            matcher.get_opcodes()

    report(f"{what}, {len(documents[0][1].split()):,} words each: seconds", ours)
    report("  times as fast as difflib", seconds(diff_each, repeats=1) / ours, at_least=20)
    return ours


def speed(data: Path) -> None:
    """The whole stage, loading and storing included.
    difflib has its defaults, and indexes the reference once.
    """
    forms, spare = real_forms(data, 2, Random(5))
    _against_difflib(
        "200 copies of mixed clauses", [c[:2] for c in copies_of(forms[0], spare, "a", 200, Random(5))]
    )
    few = _against_difflib(
        "200 copies of a contract", [c[:2] for c in copies_of(forms[1], spare, "b", 200, Random(5))]
    )
    _against_difflib(
        "200 generated contracts", [(c.name, c.text) for c in generate_contracts(200, 15_000, forms=1)]
    )
    with _analysed_texts(copy[:2] for copy in copies_of(forms[1], spare, "b", 2000, Random(5))) as workspace:
        report(
            "time for 2,000 copies of the contract over that for 200",
            _stage_seconds(workspace) / few,
            at_most=15,
        )


if __name__ == "__main__":
    main(
        {
            "planted": planted,
            "absences": absences,
            "demo": demo,
            "licences": licences,
            "versions": versions,
            "speed": speed,
        }
    )
