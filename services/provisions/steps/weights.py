"""The shipped weights: a file for each clause type that provisions are asked of, and one for the rest."""

from functools import cache
from pathlib import Path

import numpy as np

from ....engines.provisions.model import ProvisionModel, ProvisionWeights
from ....ontology.language import SHIPPED

WEIGHTS = SHIPPED / "contracts" / "weights"


def shipped_models() -> dict[str | None, ProvisionModel]:
    """By the clause type that their provisions are asked of; None for those asked of every clause."""
    return _models(WEIGHTS)


def save_weights(weights: ProvisionWeights, folder: Path, asked_of: str | None, credit: str) -> None:
    folder.mkdir(exist_ok=True)
    np.savez_compressed(folder / f"{asked_of or 'all'}.npz", credit=np.array(credit), **weights._asdict())


@cache
def _models(folder: Path) -> dict[str | None, ProvisionModel]:
    models = {}
    for file in sorted(folder.glob("*.npz")):
        with np.load(file, allow_pickle=False) as arrays:
            weights = ProvisionWeights(*(arrays[name] for name in ProvisionWeights._fields))
        models[None if file.stem == "all" else file.stem] = ProvisionModel(weights)
    return models
