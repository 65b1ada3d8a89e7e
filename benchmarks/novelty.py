"""How often the longest stretch with no new visual is right, on random shows whose truth is known.

    python benchmarks/novelty.py [--seeds 301 302 …] [--footage CLIP …] [--keep DIR]

Each seed gives one show of 150 s for each trait of shows.py and each kind of formats.py.
With `--footage`, real clips stand in for the drawn cameras.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from shows import TRAITS, encode, random_show

from content_audit.gates.media.decode.footage import measure
from content_audit.gates.media.decode.programs import Video
from content_audit.gates.media.timeline import gaps_between
from formats import FORMATS, random_format

GAP_WITHIN_S = 2
FAR_S = 15
VISUAL_WITHIN_S = 1.1


def score(show, file):
    footage = measure(Video(file.name, file), None, lambda done, total: None)
    found, truth = footage.picture.new_visuals, show.new_visuals
    error = max(gap.length for gap in gaps_between(found, footage.duration_s)) - show.gap

    def meets(span, start, end):
        return span.start_s <= end + VISUAL_WITHIN_S and span.end_s >= start - VISUAL_WITHIN_S

    return Counter(
        shows=1,
        right=abs(error) <= GAP_WITHIN_S,
        short=error < -GAP_WITHIN_S,
        long=error > GAP_WITHIN_S,
        far_short=error < -FAR_S,
        far_long=error > FAR_S,
        visuals=len(truth),
        missed=sum(not any(meets(span, *visual) for span in found) for visual in truth),
        false=sum(not any(meets(span, *visual) for visual in truth) for span in found),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=int, nargs="+", default=(301, 302))
    parser.add_argument("--footage", type=Path, nargs="+", default=[], help="two or more clips of people talking")
    parser.add_argument("--keep", type=Path, help="keep the videos here, and use those that are there")
    arguments = parser.parse_args()
    totals = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as scratch:
        for trait in (*TRAITS, *FORMATS):
            for seed in arguments.seeds:
                show = (random_show if trait in TRAITS else random_format)(seed, trait, arguments.footage)
                name = f"{'real' if arguments.footage else 'drawn'}-{seed}-{trait}"
                file = Path(arguments.keep or scratch, f"{name}.mp4")
                totals[trait].update(score(show, file if file.exists() else encode(show, file, name)))
    for name, traits in {"all shows": TRAITS, "all formats": FORMATS}.items():
        totals[name] = sum((totals[trait] for trait in traits), Counter())
    columns = ("shows", "right", "short", "long", "far_short", "far_long", "visuals", "missed", "false")
    print(f"{'':16}", *(f"{column:>9}" for column in columns))
    for trait, counts in totals.items():
        print(f"{trait:16}", *(f"{counts[column]:9}" for column in columns))


if __name__ == "__main__":
    main()
