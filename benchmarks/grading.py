"""Judging answers against `questions/*.yaml`. Each question gives its answer in one of these ways:

items     a condition on the truth table; the listed items must be those that meet it
count     the same, for their number
values    a query of the truth table; each of its rows must be within a row of the answer
results   the same, of Kinfold's views, where only Kinfold defines the answer (its clusters, its graph)
sections  the reference sections that answer it; one must be cited in the three passages
holds     texts that the answer must contain
by        the specialist who must answer, having understood every word
unknown   Kinfold must give no answer

Every list and count must be exact, also against CUAD's labels.

The truth tables are `churn_telco`, the file itself, and `cuad`, from its published labels.
"""

from math import isclose
from pathlib import Path
from typing import Any

import duckdb

from kinfold.services.ask import Answer
from kinfold.storage import Workspace

_CUAD = r"""
CREATE TABLE cuad AS
WITH labels AS (
  SELECT doc_id || '.txt' AS name,
    any_value(answer) FILTER (category = 'Governing Law') AS law,
    any_value(answer) FILTER (category = 'Document Name') AS title,
    any_value(answer) FILTER (category = 'Parties') AS parties,
    any_value(try_cast(regexp_extract(answer, '/(\d+)$', 1) AS INTEGER))
      FILTER (category = 'Agreement Date') AS year,
    coalesce(list(category) FILTER (answer = 'Yes'), []) AS has
  FROM read_csv($folder || '/facts.csv', all_varchar = true) GROUP BY ALL
)
SELECT *, CASE WHEN year > 99 THEN year WHEN year < 50 THEN 2000 + year ELSE 1900 + year END AS signed
FROM labels JOIN (
  SELECT parse_filename(filename) AS name, content AS text FROM read_text($folder || '/docs/*')
) USING (name)
"""


class Grader:
    def __init__(self, data: Path, workspace: Workspace) -> None:
        self._workspace = workspace
        self._truth = duckdb.connect()
        self._truth.execute(_CUAD, {"folder": str(data / "documents/cuad")})
        churn = str(data / "tables/logistics/churn_telco.csv")
        self._truth.execute(
            "CREATE TABLE churn_telco AS SELECT *, customerID AS name "
            "FROM read_csv(?, auto_type_candidates = ['DOUBLE', 'VARCHAR'], nullstr = ['', ' '])",
            [churn],
        )

    def fault(self, dataset: str, question: dict[str, Any], answer: Answer) -> str | None:
        """What is wrong with the answer, if anything."""
        if question.get("unknown"):
            return None if answer.specialist is None else "answered"
        if answer.specialist is None:
            return "not decided" if answer.understood else "not understood"
        if "by" in question and (answer.specialist != question["by"] or answer.unread):
            return f"answered by {answer.specialist}, leaving {answer.unread}"
        everything = f"{answer.text} {answer.rows} {answer.passages}".lower()
        if lacking := [text for text in question.get("holds", ()) if text.lower() not in everything]:
            return f"lacks {lacking}"
        cited = [Path(passage.source).stem for passage in answer.passages[:3]]
        if "sections" in question and not set(cited) & set(question["sections"]):
            return f"cites {cited}"
        if "items" in question or "count" in question:
            return self._fault_in_items(dataset, question, answer)
        for row in self._wanted_rows(dataset, question):
            if not _has_row(answer, row):
                return f"lacks {row}"
        return None

    def _fault_in_items(self, dataset: str, question: dict[str, Any], answer: Answer) -> str | None:
        condition = question.get("items", question.get("count"))
        true = {
            name for (name,) in self._truth.sql(f"SELECT name FROM {dataset} WHERE {condition}").fetchall()
        }
        if "count" in question:
            count = answer.rows[0][0] if len(answer.rows) == len(answer.columns) == 1 else answer.total
            return None if count == len(true) else f"{count} for {len(true)}"
        if answer.sql is None:
            return "lists nothing"
        given = {row[0] for row in answer.rows} or {passage.source for passage in answer.passages}
        return None if given == true else f"{len(given - true)} too many, {len(true - given)} too few"

    def _wanted_rows(self, dataset: str, question: dict[str, Any]) -> list[tuple[Any, ...]]:
        if "values" in question:
            return self._truth.sql(question["values"]).fetchall()
        if "results" not in question:
            return []
        with self._workspace.results(dataset) as store:
            rows = store.rows(question["results"])
        return rows or [("a result",)]


def _has_row(answer: Answer, wanted: tuple[Any, ...]) -> bool:
    if (
        len(wanted) == 1
        and isinstance(wanted[0], int)
        and answer.text.startswith(f"There are {wanted[0]:,} ")
    ):
        return True
    return any(all(any(_same(cell, value) for cell in row) for value in wanted) for row in answer.rows)


def _same(cell: Any, value: Any) -> bool:
    numbers = isinstance(cell, int | float) and isinstance(value, int | float)
    return isclose(cell, value, rel_tol=1e-6) if numbers else cell == value
