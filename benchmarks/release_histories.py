"""Plays random git histories against the release gate, and counts the faults that the oracle finds, by kind.

It tests the content-audit that this Python has, so another version's Python shows that version's faults.
"""

import argparse
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.release_history import STEPS_EACH, History
from support.repository import clean_environment


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=5000)
    parser.add_argument("--first-seed", type=int, default=0)
    arguments = parser.parse_args()
    histories_with: Counter[str] = Counter()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.steps // STEPS_EACH)
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder:
            os.environ.clear()
            os.environ.update(clean_environment(folder))
            history = History(Path(folder), seed)
            history.play()
        first = dict(reversed(history.faults))
        histories_with.update(first.keys())
        print(f"seed {seed}: {first or 'no fault'}", flush=True)
    print(f"{len(seeds) * STEPS_EACH} steps in {len(seeds)} histories")
    for kind, count in histories_with.most_common():
        print(f"{count:4}  {kind}")
    return bool(histories_with)


if __name__ == "__main__":
    sys.exit(main())
