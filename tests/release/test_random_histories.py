"""Random histories against an oracle. `benchmarks/release_histories.py` plays more of them."""

import pytest

from support.release_history import History


@pytest.mark.parametrize("seed", range(2))
def test_a_release_lets_out_all_that_was_earned_and_nothing_else(tmp_path, seed):
    history = History(tmp_path, seed)
    history.play()
    assert not history.faults, "\n".join(history.log)
