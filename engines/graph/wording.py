"""Text labels for a graph's conditions and points scores, for its listing, picture and paths."""

import re
from datetime import datetime, timedelta
from string import ascii_uppercase

from ...core.phrases import figure, plural
from .model import CounterTest, Ending, Graph, GraphAttribute, Sign, SplitCondition, Walk

_TERMS = {
    "item": ("has {}", "lacks {}"),
    "title": ("has “{}” in its title", "lacks “{}” in its title"),
    "clause": ("has a clause on {}", "has no clause on {}"),
    "provision": ("has the provision “{}”", "lacks the provision “{}”"),
    "word": ("has the key word “{}”", "lacks the key word “{}”"),
    "fact": ("says “{}”", "does not say “{}”"),
    "key_term": ("has {}", "does not have {}"),
}
_OWN_WORDS = ("no", "not", "none", "missing", "known")
_OTHER_TERMS = ("mentions “{}”", "does not mention “{}”")


def statement(graph: Graph, condition: SplitCondition, answer: bool = True, *, briefly: bool = False) -> str:
    """What is true of a present value that gives this answer: `age ≥ 45`, `sex is not male`.

    `briefly` calls a walk by its name, where it would be spelled out.
    """
    attribute = graph.attributes[condition.attribute]
    name = attribute.name
    if attribute.walk and not briefly:
        many = f"{'at least' if answer else 'fewer than'} {figure(condition.at_least or 0)}"
        return f"{many} of the steps {stretch(graph, attribute.walk)} have {step_test(attribute.walk)}"
    if attribute.term:
        return _TERMS.get(attribute.term[0], _OTHER_TERMS)[not answer].format(attribute.term[1])
    if condition.among:
        return _membership(attribute, condition.among, answer)
    if condition.at_least is None:
        return f"{name} is {'missing' if answer else 'known'}"
    if attribute.kind == "flag":
        return f"{name} is {'yes' if answer else 'no'}"
    if attribute.kind == "date":
        return f"{name} is {'on or after' if answer else 'before'} {moment(condition.at_least)}"
    return f"{name} {'≥' if answer else '<'} {figure(condition.at_least)}"


def question(
    graph: Graph, test: SplitCondition | CounterTest, answer: bool = True, *, briefly: bool = False
) -> str:
    """A statement that also says where a missing value goes, if training had any."""
    if isinstance(test, CounterTest):
        return f"{counter_name(graph, test.counter)} {'≥' if answer else '<'} {test.at_least}"
    compares = test.among or test.at_least is not None
    also_missing = compares and test.if_missing == answer and graph.attributes[test.attribute].has_missing
    return statement(graph, test, answer, briefly=briefly) + (" or missing" if also_missing else "")


def sign_line(graph: Graph, sign: Sign, *, briefly: bool = False) -> str:
    return f"+{sign.points} if {question(graph, sign.condition, sign.answer, briefly=briefly)}"


def counter_name(graph: Graph, counter: int) -> str:
    """`score`, or `score B` among several, unless an attribute is called that."""
    name = "score" if len(graph.counters) == 1 else f"score {ascii_uppercase[counter]}"
    while any(attribute.name.lower() == name.lower() for attribute in graph.attributes):
        name = f"total {name}"
    return name


def attribute_name(graph: Graph, attribute: GraphAttribute) -> str:
    if not (walk := attribute.walk):
        return attribute.name
    return f"the steps {stretch(graph, walk)} that have {step_test(walk)}"


def stretch(graph: Graph, walk: Walk) -> str:
    return f"from {graph.series[walk.start]} to {graph.series[walk.stop - 1]}"


def step_test(walk: Walk) -> str:
    level = figure(walk.level + 0.0)
    return (
        f"a change ≥ {level} over the next {plural(walk.lag, 'step')}" if walk.lag else f"a value ≥ {level}"
    )


def support(ending: Ending) -> str:
    """`85% of 120 training rows`: how many of those that end here are of its class."""
    rows = sum(ending.counts)
    return (
        f"{ending.counts[ending.label] / rows:.0%} of {plural(rows, 'training row')}" if rows else "no rows"
    )


def moment(seconds: float) -> str:
    return str(datetime(1970, 1, 1) + timedelta(seconds=seconds)).removesuffix(" 00:00:00")


def _membership(attribute: GraphAttribute, among: tuple[str, ...], answer: bool) -> str:
    if not answer and len(attribute.known) == 2:
        among, answer = tuple(value for value in attribute.known if value not in among), True
    if len(among) == 1:
        return f"{attribute.name} is {'' if answer else 'not '}{_set_off(among[0])}"
    return f"{attribute.name} is {'one' if answer else 'none'} of {', '.join(map(_set_off, among))}"


def _set_off(value: str) -> str:
    """In quotes, unless it is one word that cannot be taken for a part of the sentence."""
    is_plain = re.fullmatch(r"[\w./-]+", value) and value.lower() not in _OWN_WORDS
    return value if is_plain else f"“{value}”"
