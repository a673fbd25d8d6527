"""A small source that tests change as people do, with short ways to correct it and to read it."""

import shutil
from random import Random

import polars as pl

from kinfold.services.corrections.actions import corrected_results, list_edits, record_edit
from kinfold.services.demo.contracts import generate_contracts
from kinfold.tasks.chain import RunOptions, run_chain


class Desk:
    def __init__(self, workspace, path, **settings):
        self.workspace, self.path = workspace, path
        self.set(path=str(path), **settings)

    def set(self, **settings):
        self.workspace.settings_file.update(
            "sample", {key.replace("__", "."): settings[key] for key in settings}
        )

    def run(self, until="rules", accept=True):
        run_chain(self.workspace, "sample", RunOptions(accept_changes=accept), until=until)
        return self

    def rows(self, sql, **given):
        with corrected_results(self.workspace, "sample") as (store, _):
            return store.rows(sql, **given)

    def value(self, sql, **given):
        return next(iter(self.rows(sql, **given)), [None])[0]

    def item(self, name):
        return self.value("SELECT item_id FROM items WHERE name = $name", name=name)

    def edit(self, kind, **fields):
        said = record_edit(self.workspace, "sample", {"kind": kind, **fields})
        return int(said.split()[1].rstrip(":"))

    def statuses(self):
        return {each.edit_id: each.status for each in list_edits(self.workspace, "sample")}

    def lose_state(self, results_too):
        shutil.rmtree(self.workspace.private)
        if results_too:
            self.workspace.results_path.unlink()


def policies(count=12, seed=1):
    return [each.text for each in generate_contracts(count, 500, forms=3, odd_share=0.5, seed=seed)]


def write_policies(folder, texts):
    folder.mkdir(exist_ok=True)
    for number, text in enumerate(texts):
        (folder / f"{number}.txt").write_text(text, encoding="utf-8")
    return folder


def shipments(count=120, first=0):
    random, rows = Random(first), []
    for number in range(first, first + count):
        goods, weight, truck = [("toys", 40, "van"), ("steel", 900, "flatbed"), ("fuel", 20000, "tanker")][
            number % 3
        ]
        weight, miles = (
            round(usual * random.uniform(0.9, 1.1), 2) for usual in (weight, 100 + number % 3 * 300)
        )
        truck = truck if random.random() < 0.93 else "hired"
        rows.append((f"REF-{number * 7919 % 10007:05}", goods, weight, miles, truck))
    return pl.DataFrame(rows, ["ref", "goods", "weight", "miles", "truck"], orient="row")
