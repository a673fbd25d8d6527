"""A workspace reuses a stage's result until its version changes, so new results need a new version."""

import json

from tests.tasks.stage_outputs import RECORD, stage_outputs, unversioned


def test_a_stages_output_changes_only_with_its_version(workspace):
    outputs = stage_outputs(workspace)
    assert not unversioned(outputs), "raise the version of these stages, in tasks/"
    assert outputs == json.loads(RECORD.read_text()), "run: python -m tests.tasks.stage_outputs"
