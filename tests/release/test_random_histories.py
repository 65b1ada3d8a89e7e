"""Random histories against an oracle. `RELEASE_STEPS=5000 pytest tests/release/test_random_histories.py` plays more."""

import os

import pytest

from support.release_history import History

STEPS_EACH = 25
STEPS = int(os.environ.get("RELEASE_STEPS", "50"))


@pytest.mark.parametrize("seed", range(-(-STEPS // STEPS_EACH)))
def test_a_release_lets_out_all_that_was_earned_and_nothing_else(tmp_path, seed):
    history = History(tmp_path, seed)
    while not history.faults and len(history.log) < STEPS_EACH:
        history.step()
    assert not history.faults, "\n".join(history.log)
