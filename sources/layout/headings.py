"""Telling a heading from the wording that follows it."""

import re

from .memory import remembered, remembered_if_short, shape_of

_MOST_WORDS = 14
_LONGEST_RUN_IN = 140
_HEAD = 260
"""How many characters into a clause its heading is looked for."""
_SMALL_WORDS = frozenset({
    "a", "about", "after", "against", "an", "and", "and/or", "are", "as", "at", "be", "before", "between",
    "by", "de", "during", "etc", "for", "from", "if", "in", "into", "is", "its", "no", "non", "nor", "not",
    "of", "on", "or", "other", "per", "re", "than", "the", "this", "to", "under", "upon", "v", "via", "vs",
    "with", "within", "without",
})  # fmt: skip
_OPEN_ENDS = _SMALL_WORDS | {"IN", "THE", "OF", "AND", "OR", "TO", "ANY", "The", "This", "And", "Or"}
_VERBS = re.compile(
    r"(?i)\b(?:shall|will|may|must|is|are|was|were|means?|agrees?|hereby|has|have|does|do|can|cannot|should|"
    r"includes?|acknowledges?|represents|warrants|applies|apply|pays|whereas)\b"
)
_RULE = re.compile(r"(?<!\S)(?:- )?[-=]{3,}(?!\S)")
_END = re.compile(
    r"[.:–—-](?:(?<=\.)(?<!\b[A-Z]\.)(?<!\b(?:No|NO|Co|St|Mr|Ms|Dr|vs)\.)(?<!Inc\.|Ltd\.)(?=\s|$|[A-Z][a-z]|-)"
    r"|(?<=:)(?=\s|$)|(?<=[–—])|(?<=\s-)\s|(?<=-)\s(?=[A-Z][a-z]+ [a-z]))"
)
_GAP = re.compile(r"\s*\n\s*|\s{2,}")
_CAPITALS = re.compile(
    r"(?:[A-Z][A-Z0-9'’&/,;-]*[A-Z,;]\s+|[&/-]\s+){1,12}(?=[A-Z][a-z]|A [a-z]|[\"“]\w|\(\w\))"
)
_SENTENCE_START = re.compile(
    r"\s(?=(?:The|This|These|Each|Either|Neither|If|In|Any|All|No|Nothing|Except|Subject|During|Upon|For|"
    r"Unless|Notwithstanding|You|We|It|As|At|Both|An?)\s+(?:[a-z]|Agreement\b|Part(?:y|ies)\b))"
)
_CITING = re.compile(r"\b(?:Section|Article|Paragraph|Clause)s?$")
"""A line that ends so goes on with the number that it cites."""
_NO_HEADING = re.compile(r"__| \| |://|@")
_ACRONYM = re.compile(
    r"[A-Z]{1,5}\s+(?!(?:The|This|Each|Either|Neither|If|In|Any|All|No|Except|Subject|You)\b)"
)
_LEADING = " \t\n\r\u00a0-–—:."


def one_line(text: str) -> str:
    """Without typed underlining and without runs of space."""
    if ("-" in text or "=" in text) and ("---" in text or "===" in text):
        text = _RULE.sub(" ", text)
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def is_heading(text: str) -> bool:
    """A few words, all with capitals but the small ones."""
    words = text.split(None, _MOST_WORDS)
    if not words or len(words) > _MOST_WORDS or not words[0].lstrip("[\"“'(")[:1].isalnum():
        return False
    lower = sum(word[0].islower() and word.strip(",;") not in _SMALL_WORDS for word in words)
    if words[0][0].islower() or lower > len(words) // 5 or words[-1] in _OPEN_ENDS or text[-1] in ",;":
        return False
    if lower and words[0] in ("The", "This"):
        return False
    if len(words) > 3 and _VERBS.search(text) and (lower or text.isupper()):
        return False
    return (
        sum(map(str.isalpha, text)) >= max(2, len(text) // 2)
        and not _NO_HEADING.search(text)
        and text != text.lower()
    )


def is_label(text: str) -> bool:
    """A heading, or a few words in sentence case that make no sentence."""
    if is_heading(text):
        return True
    words = text.split(None, 8)
    is_phrase = (
        0 < len(words) <= 7 and text[0].isupper() and words[-1] not in _OPEN_ENDS and text[-1] not in ",;"
    )
    return is_phrase and not _VERBS.search(text) and not re.search(r"[0-9_|]", text)


def is_caption(text: str) -> bool:
    """A short line that is no sentence, or is a question. With a number, it heads the next paragraph."""
    if len(text) > 100 or not text[:1].isupper() or _NO_HEADING.search(text):
        return False
    return is_label(text[:-1]) if text[-1] == "." else text[-1].isalpha() or text[-1] == "?"


@remembered_if_short
def split_heading(text: str) -> tuple[str, str]:
    """The heading that a clause's text opens with, if any, and its wording. Both are on one line."""
    text = text.lstrip(_LEADING if not text.lstrip().startswith("...") else None)
    if "---" in text:
        text = _RULE.sub("  ", text)
    end = _heading_end(shape_of(text[:_HEAD]), len(text.rstrip()) <= _HEAD)
    if end is None:
        return "", one_line(text)
    return one_line(text[:end]).rstrip(".:"), one_line(text[end:].lstrip(_LEADING))


def _is_acronym(capitals: str, lead: str) -> bool:
    return len(capitals.split()) == 1 and bool(_ACRONYM.match(lead))


def _is_word_space(head: str, gap: re.Match[str]) -> bool:
    """In justified text, spaces are as wide all along the line."""
    line = head[: gap.end() + 60].partition("\n")[0]
    return "\n" not in gap[0] and len(re.findall(rf"\S {{{len(gap[0])},}}(?=\S)", line)) > 2


@remembered
def _heading_end(head: str, is_all: bool) -> int | None:
    if head[:1].islower():
        return None
    stop = _END.search(head)
    limit = stop.start() if stop else len(head)
    lead = head[:limit].rstrip()
    rest = head[stop.end() :].lstrip() if stop else ""
    is_whole = is_all and not rest
    if is_heading(one_line(lead)) and (stop or is_whole) and not rest[:1].islower():
        return limit
    for gap in _GAP.finditer(lead) if "  " in lead or not lead.isprintable() else ():
        follows = lead[gap.end() :]
        if (
            is_heading(lead[: gap.start()])
            and not (follows[0].isdigit() and _CITING.search(lead, 0, gap.start()))
            and not follows[0].islower()
            and not _is_word_space(head, gap)
            and not (follows[:12].isupper() and lead.isupper())
        ):
            return gap.start()
    if (
        (capitals := _CAPITALS.match(lead))
        and not _is_acronym(capitals[0], lead)
        and is_heading(capitals[0].strip())
    ):
        return capitals.end()
    if (opening := _SENTENCE_START.search(lead, 0, _LONGEST_RUN_IN)) and is_heading(lead[: opening.start()]):
        return opening.start()
    if is_label(lead) and ((is_whole and not stop) or (rest[:1].isupper() and len(lead.split()) <= 6)):
        return limit
    return None
