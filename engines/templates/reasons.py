"""Writes the sentence that says why a deviation is reported."""

from ...core.phrases import listed, plural
from ...core.templates import RISK, Severity, Template
from .changes import WordingChange
from .copies import defined_term
from .word_encoding import EncodedText
from .wording_changes import ChangeRating, ChangeSubject

_STAKES: dict[ChangeSubject, float] = {
    "figure": 1.0, "sum": 0.95, "duty": 1.0, "party": 0.95, "law": 0.9,
    "limit": 0.6, "sentence": 0.55, "particular": 0.35, "wording": 0.2,
}  # fmt: skip
_REWRITTEN = 0.4
_MOST_REASONS = 3
_NEAR = 4
_OPENING_WORDS = 10


def summed_up(changes: list[WordingChange], words: int) -> tuple[Severity, str, float]:
    """The severity of a clause's changes together, a reason that gives the gravest first, and its stake.

    Words that are replaced cast more doubt on the gravest change than words that only come or go.
    """
    changes = _offset(changes)
    weighty = [change for change in changes if change.rating.severity != "low"]
    differing = sum(len(change.old.code + change.new.code) for change in weighty)
    if len(weighty) > _MOST_REASONS and differing > _REWRITTEN * words:
        return "medium", f"Is rewritten: {differing / words:.0%} of the words differ.", _STAKES["wording"]
    if len(changes) > _MOST_REASONS:
        changes = [_downgraded(change, changes) for change in changes]
    staked = [(_stake(change, weighty), change) for change in changes]
    staked.sort(key=lambda pair: (-pair[0], -RISK[pair[1].rating.severity]))
    said = {": ".join(filter(None, (c.what, c.rating.effect))): c.rating.severity for _, c in staked}
    told = [each for each, severity in said.items() if severity != "low" or not weighty][:_MOST_REASONS]
    reason = " ".join(f"{each[0].upper()}{each[1:]}." for each in told)
    if more := len(said) - len(told):
        reason += f" There {'is' if more == 1 else 'are'} {plural(more, 'more change')}."
    severity = max(changes, key=lambda change: RISK[change.rating.severity]).rating.severity
    recast = sum(len(c.old.code + c.new.code) for c in weighty if c.old.code and c.new.code)
    return severity, reason, staked[0][0] * (1 - (differing + 2 * recast) / (3 * words) * (len(weighty) > 1))


def _stake(change: WordingChange, weighty: list[WordingChange]) -> float:
    """A change that stands alone was made on purpose. Amid others, even what it replaces is in doubt."""
    if change.rating.severity == "low":
        return 0.0
    is_slight = change.rating.severity == "medium" and change.rating.subject in (
        "figure",
        "sum",
        "particular",
    )
    return (
        _STAKES[change.rating.subject] * (0.9 if is_slight else 1) * (0.5 if _is_amid(change, weighty) else 1)
    )


def _is_amid(change: WordingChange, others: list[WordingChange]) -> bool:
    start, end = change.at - _NEAR, change.at + len(change.old.code) + _NEAR
    return any(
        other is not change and other.at <= end and other.at + len(other.old.code) >= start
        for other in others
    )


def _offset(changes: list[WordingChange]) -> list[WordingChange]:
    """A negation or a limit that goes in one place and comes in another marks a recast sentence."""
    is_balanced = {1, -1} <= {change.rating.polarity for change in changes}
    moved = {c.old.code for c in changes if not c.new.code} & {c.new.code for c in changes if not c.old.code}
    return [
        change._replace(rating=ChangeRating("medium"))
        if (change.rating.polarity and is_balanced)
        or (change.rating.severity == "high" and change.old.code + change.new.code in moved - {""})
        else change
        for change in changes
    ]


def _downgraded(change: WordingChange, others: list[WordingChange]) -> WordingChange:
    """Amid other changes, a lost "not" or "except" more often marks a sentence recast
    than one turned round.
    """
    is_doubtful = (
        _is_amid(change, others)
        and change.rating.severity == "high"
        and set(change.old.shape + change.new.shape) - set("!Nn$u")
    )
    return change._replace(rating=ChangeRating("medium")) if is_doubtful else change


def of_all(copies: int, template: Template) -> str:
    return f"{copies:,} of {plural(template.documents, 'copy', 'copies')}"


def why_missing(first: EncodedText, more: int, copies: int, template: Template) -> str:
    if template.source == "standard":
        return f"Lacks {_called(first, more)}, which {template.name} has."
    return f"Lacks {_called(first, more)}, which {of_all(copies, template)} have."


def why_much_missing(share: float, headings: list[str]) -> str:
    named = listed([f"“{heading}”" for heading in dict.fromkeys(headings) if heading], most=5)
    places = f"{len(headings):,} places{f', under {named}' * bool(named)}"
    return f"Lacks {share:.0%} of the standard wording, in {places}. Read it as a rewrite or an extract."


def why_added(first: EncodedText, more: int, others: int, template: Template, onerous: str) -> str:
    """`others` is the number of other copies that have it."""
    if template.source == "standard":
        holders = f"{template.name} does not have"
    elif others > 0:
        holders = (
            f"{'only ' * (others < template.rare)}{plural(others, 'other copy has', 'other copies have')}"
        )
    else:
        holders = "no other copy has"
    return f"Adds {_called(first, more)}, which {holders}{f'; “{onerous}” shifts risk' * bool(onerous)}."


def _called(first: EncodedText, more: int) -> str:
    rest = f" with {plural(more, 'more paragraph')}" * bool(more)
    if first.heading:
        return f"the clause “{first.heading}”{rest}"
    if defined := defined_term(first.text):
        return f"the definition of “{defined}”{rest}"
    words = min(_OPENING_WORDS, len(first.code))
    return f"“{first.quote(0, words)}{' …' * (words < len(first.code))}”{rest}"
