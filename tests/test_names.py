"""One name means one class."""

import ast
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_two_public_classes_share_a_name():
    files = defaultdict(list)
    for marker in ROOT.glob("*/py.typed"):
        for file in marker.parent.rglob("*.py"):
            for node in ast.parse(file.read_bytes()).body:
                if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                    files[node.name].append(file.relative_to(ROOT).as_posix())
    assert "Workspace" in files
    assert {name: places for name, places in files.items() if len(places) > 1} == {}
