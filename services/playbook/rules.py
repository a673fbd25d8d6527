"""A playbook's file, and its rules read as the conditions of a question."""

import re
from typing import Annotated, Any, Literal, NamedTuple

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ...core.errors import InputError, unknown
from ...core.phrases import listed
from ...storage import Store
from ..ask import Answer
from ..ask.grammar.english import contract_words
from ..ask.grammar.language import LONGEST_QUESTION, parse
from ..ask.grammar.meanings import MODES
from ..ask.grammar.reading import QuestionReading
from ..ask.grammar.selection import select
from ..ask.grammar.vocabulary import Vocabulary
from ..ask.queries.conditions import Filter, conditions_of
from ..ask.readings import Interpreter
from ..ask.router import Router
from ..ask.wording import stated

MOST_RULES = 200
MOST_CHARACTERS = 200_000
_OF_A_DOCUMENT = ("key_term", "provision", "clause", "wording", "name")
Sentence = Annotated[str, Field(min_length=1, max_length=LONGEST_QUESTION)]


class WrittenRule(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    rule: Sentence
    severity: Literal["high", "medium", "low"] = "medium"
    covers: Sentence | None = None
    wording: str | None = None


class Rule(NamedTuple):
    """must: what a document must meet. scope: which documents the rule covers."""

    written: WrittenRule
    must: Filter
    scope: Filter

    @property
    def is_dated(self) -> bool:
        """Whether its outcome may change with the day alone."""
        return any(one.field.type == "date" for one in conditions_of([*self.must, *self.scope]))


def written_rules(text: str) -> list[WrittenRule]:
    """Raises InputError for the first fault, naming its line or its rule."""
    document = _loaded(text)
    for key in document.keys() - {"covers", "rules"}:
        raise unknown("playbook key", str(key), ["covers", "rules"])
    entries = document.get("rules") or []
    if not isinstance(entries, list) or len(entries) > MOST_RULES:
        raise InputError(
            f"Under “rules:”, list up to {MOST_RULES} rules, each on a line that starts with “- ”."
        )
    rules: list[WrittenRule] = []
    for number, entry in enumerate(entries, 1):
        fields = {"covers": document.get("covers")} | (entry if isinstance(entry, dict) else {"rule": entry})
        try:
            rule = WrittenRule.model_validate(fields)
        except ValidationError as invalid:
            error = invalid.errors()[-1]
            key = str(error["loc"][0])
            is_unknown = key not in WrittenRule.model_fields
            fault = unknown("key", key, WrittenRule.model_fields) if is_unknown else f"{key}: {error['msg']}."
            raise InputError(f"Rule {number} of the playbook: {fault}") from None
        if any((other.rule, other.covers) == (rule.rule, rule.covers) for other in rules):
            raise InputError(f"Rule {number} of the playbook, “{rule.rule}”, is there twice.")
        rules.append(rule)
    return rules


class _Loader(yaml.BaseLoader):
    """Every value stays text, so that `no` and `3` do, and a key that is given twice is refused."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            raise yaml.MarkedYAMLError(problem="a key is given twice", problem_mark=node.start_mark)
        return {key: value or None for key, value in mapping.items()}


def _loaded(text: str) -> dict[str, Any]:
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"The playbook has {len(text):,} characters; the limit is {MOST_CHARACTERS:,}.")
    try:
        document = yaml.load(text, _Loader) or {}
    except (yaml.YAMLError, RecursionError) as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", "it is not YAML")
        raise InputError(
            f"The playbook cannot be read{f' at line {mark.line + 1}' if mark else ''}: {problem}. "
            "Indent with spaces, and put text that has a colon in quotes."
        ) from None
    if not isinstance(document, dict | list):
        raise InputError("The playbook has no rules. Start it with the line “rules:”.")
    return document if isinstance(document, dict) else {"rules": document}


def read_rules(store: Store, text: str) -> list[Rule]:
    """A rule depends on nothing that `ask` has been taught, and one that is unclear is refused."""
    rules, vocabularies = written_rules(text), {}
    kinds = [kind for rule in rules for kind in _kinds(rule.covers or "")]
    found = []
    for number, rule in enumerate(rules, 1):
        of_ndas = bool(
            set(re.findall(r"\w+", (rule.covers or "").lower())) & set(contract_words().nda["signs"])
        )
        if not vocabularies:
            vocabularies = {False: Vocabulary(store, kinds), True: Vocabulary(store, kinds, of_ndas=True)}
        try:
            scope = _conditions(store, vocabularies[False], rule.covers) if rule.covers else []
            if not (must := _conditions(store, vocabularies[of_ndas], rule.rule)):
                raise InputError("It states no condition.")
        except InputError as error:
            raise InputError(f"Rule {number} of the playbook, “{rule.rule}”: {error}") from None
        found.append(Rule(rule, must, scope))
    return found


def _kinds(covers: str) -> list[str]:
    """A rule may cover a kind of document that the dataset does not have yet."""
    named = re.fullmatch(
        r"(?:all )?([a-z ,-]+) (?:agreement|contract|polic)\w*", covers[:1].lower() + covers[1:]
    )
    return [f"{kind} agreement" for kind in re.split(r",| or | and ", named[1])] if named else []


def _conditions(store: Store, vocabulary: Vocabulary, sentence: str) -> Filter:
    read: dict[str, Filter] = {}

    def reader(reading: QuestionReading) -> Answer:
        for piece in reading.left():  # The `must` of "must allow copies" only says that this is a rule.
            after = reading.beside(piece, 1, "not")
            reading.use(piece if "must" in piece.cues and after and after.cues & set(MODES) else None)
        where = select(reading)
        reading.take("must", "all")
        if any(one.field.source not in _OF_A_DOCUMENT for one in conditions_of(where)):
            reading.refuse(reason="A rule can test key terms, provisions, clause types, wording and names.")
        read[stated(where)] = where
        return reading.answer(stated(where), stated(where))

    answer = Interpreter(parse(sentence), vocabulary, store, Router()).answer({"playbook": reader})
    if answer.specialist:
        return read[answer.understood]
    ways = [f"“{one.understood}”" for one in answer.readings if not answer.unread]
    raise InputError(" ".join(answer.doubts) + f" It could mean {listed(ways)}." * bool(ways))
