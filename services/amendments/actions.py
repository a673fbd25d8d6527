"""Checking a link that a person makes."""

from ...core.edits import LinkAmendment
from ...core.errors import InputError
from ...storage import Store
from ..datasets.queries.lookups import Lookup
from ..describe.queries.features import dataset_kind
from . import queries


def check_link(store: Store, edit: LinkAmendment) -> None:
    if dataset_kind(store) != "documents":
        raise InputError(f"Dataset {store.dataset} holds records. Only a document can amend another.")
    find = Lookup(store)
    name = find.item(edit.item_id).name
    if edit.amends_id is None:
        return
    other = find.item(edit.amends_id).name
    if edit.amends_id == edit.item_id:
        raise InputError(f"{name} cannot amend itself. Choose another document.")
    links, earlier = queries.applied_links(store), {edit.amends_id}
    while more := {amends_id for item_id, amends_id in links if item_id in earlier} - earlier:
        earlier |= more
    if edit.item_id in earlier:
        raise InputError(f"{other} is itself linked to {name} as the later one. Remove that link first.")
