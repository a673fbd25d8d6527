"""The corrections that people make. Each is read by one stage, and outlives every rerun."""

from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter

Line = Annotated[str, BeforeValidator(lambda text: " ".join(text.split()) if isinstance(text, str) else text)]
"""Names, values and clauses are kept on one line, however they were typed."""


class _Edit(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)
    stage: ClassVar[str]


class SetKeyTerm(_Edit):
    """Replaces every value of one key term; an empty value says that the document has none."""

    stage = "describe"
    kind: Literal["set_key_term"] = "set_key_term"
    item_id: int
    term: str
    value: Line


class SetDescriptorTerm(_Edit):
    """Adds a term to an item's descriptor, or takes one out."""

    stage = "describe"
    kind: Literal["set_descriptor_term"] = "set_descriptor_term"
    item_id: int
    term: Line = Field(min_length=1)
    present: bool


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


class EditTemplateClause(_Edit):
    """Moves, rewords or drops a clause of the template of a form or cluster (`template_id`)."""

    stage = "templates"
    kind: Literal["edit_template_clause"] = "edit_template_clause"
    template_id: int
    clause_key: int
    position: int | None = Field(default=None, ge=0)
    text: Line | None = None
    drop: bool = False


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
    | RenameCluster
    | MergeClusters
    | MoveItem
    | EditTemplateClause
    | AcceptDeviation
    | DismissRule,
    Field(discriminator="kind"),
]
EDIT: TypeAdapter[Edit] = TypeAdapter(Edit)
