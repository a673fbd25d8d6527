"""The corrections that people make, as a stage applies them: with the ids that their subjects have now."""

from typing import Annotated, ClassVar, Literal, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter

from .hashing import content_id

Line = Annotated[str, BeforeValidator(lambda text: " ".join(text.split()) if isinstance(text, str) else text)]
"""Names, values and clauses are kept on one line, however they were typed."""
LinkKind = Literal["amendment", "restatement", "version"]


class _Edit(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)
    stage: ClassVar[str]


class SetKeyTerm(_Edit):
    """Gives a key term its value; an empty value says that the document has none.

    A party is added, or takes the place of the one whose `party_mark` it `replaces`.
    """

    stage = "describe"
    kind: Literal["set_key_term"] = "set_key_term"
    item_id: int
    term: str
    value: Line
    replaces: int | None = None


def party_mark(name: str) -> int:
    """Names a party without keeping the document's words."""
    return content_id(name.casefold()) >> 32


class SetDescriptorTerm(_Edit):
    """Adds a term to an item's descriptor, or takes one out."""

    stage = "describe"
    kind: Literal["set_descriptor_term"] = "set_descriptor_term"
    item_id: int
    term: Line = Field(min_length=1)
    present: bool


class LinkAmendment(_Edit):
    """Says what a document changes, in place of the links that were found. With no `amends_id`, nothing."""

    stage = "describe"
    kind: Literal["link_amendment"] = "link_amendment"
    item_id: int
    amends_id: int | None = None
    link: LinkKind = "amendment"


class RenameCluster(_Edit):
    stage = "cluster"
    kind: Literal["rename_cluster"] = "rename_cluster"
    cluster_id: int
    name: Line = Field(min_length=1)


class MergeClusters(_Edit):
    stage = "cluster"
    kind: Literal["merge_clusters"] = "merge_clusters"
    cluster_id: int
    into: int


class MoveItem(_Edit):
    stage = "cluster"
    kind: Literal["move_item"] = "move_item"
    item_id: int
    cluster_id: int


class _LoadEdit(_Edit):
    """A load as the dispatcher left it: its `orders` as they are delivered, of which None is one that is no
    longer there, its type of `truck`, and its `departure` in microseconds."""

    stage = "loads"
    orders: list[int | None]
    truck: str
    departure: int


class LockLoad(_LoadEdit):
    """Keeps a load as it is. One that has `gone` also keeps its truck away until it is `back`."""

    kind: Literal["lock_load"] = "lock_load"
    gone: bool
    back: int


class MoveOrder(_LoadEdit):
    """Puts an order at a `position` among the `orders`. Those at the places `guests` had been moved there."""

    kind: Literal["move_order"] = "move_order"
    item_id: int
    position: int
    guests: list[int]


class EditTemplateClause(_Edit):
    """Moves, rewords or drops a clause of the template of a form or cluster (`template_id`).

    Or gives the `slot_name` to the clause's slot whose `party_mark` is `slot`, wherever that slot stands.
    """

    stage = "templates"
    kind: Literal["edit_template_clause"] = "edit_template_clause"
    template_id: int
    clause_key: int
    position: int | None = Field(default=None, ge=0)
    text: Line | None = None
    drop: bool = False
    slot: int | None = None
    slot_name: Line | None = None


class AcceptDeviation(_Edit):
    stage = "templates"
    kind: Literal["accept_deviation"] = "accept_deviation"
    deviation_id: int


class DismissRule(_Edit):
    stage = "rules"
    kind: Literal["dismiss_rule"] = "dismiss_rule"
    rule_id: int


Edit = Annotated[
    SetKeyTerm
    | SetDescriptorTerm
    | LinkAmendment
    | RenameCluster
    | MergeClusters
    | MoveItem
    | LockLoad
    | MoveOrder
    | EditTemplateClause
    | AcceptDeviation
    | DismissRule,
    Field(discriminator="kind"),
]
EDIT: TypeAdapter[Edit] = TypeAdapter(Edit)
KINDS: dict[str, type[Edit]] = {
    kind.model_fields["kind"].default: kind for kind in get_args(get_args(Edit)[0])
}
