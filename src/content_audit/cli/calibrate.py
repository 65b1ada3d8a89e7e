"""`calibrate`: measure a model as an auditor on pieces with planted faults."""

import argparse
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from content_audit.cli.common import add_format, comma_list, emit, print_json, progress_line
from content_audit.cli.model_flags import add_asking, asking_request
from content_audit.core.cache import Cache
from content_audit.core.result import EXIT_CODES
from content_audit.engine.run import Options
from content_audit.engine.workspace import Workspace
from content_audit.features.calibrate.labels import BUNDLED_SET, LABELS_NAME, CalibrationSet
from content_audit.features.calibrate.render import describe, describe_forecast
from content_audit.features.calibrate.run import CalibrationRun
from content_audit.features.calibrate.scores import Calibration, Forecast


def configure(parser: argparse.ArgumentParser) -> None:
    about = f"your own set: a folder with a {LABELS_NAME}, or that file (default: the bundled set)"
    parser.add_argument("set", nargs="?", type=Path, default=BUNDLED_SET, metavar="SET", help=about)
    about = "only these pieces of the set: paths, folders or globs, such as es"
    parser.add_argument("--pieces", "--piezas", type=comma_list, default=(), metavar="PATH,…", help=about)
    add_asking(parser, generators="a name under [models], or http")
    parser.add_argument("--fresh", action="store_true", help="ask again, even where an accepted answer is stored")
    parser.add_argument("--dry-run", action="store_true", help="show pieces, tokens and cost; spend nothing")
    parser.add_argument("--trace", type=Path, metavar="DIR", help="keep the model's answers and their failures here")
    add_format(parser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    with progress_line() as progress, ExitStack() as stack:
        policy = Workspace.open().policy
        cache = Cache(Path(stack.enter_context(TemporaryDirectory())) if arguments.fresh else None)
        options = Options(request=asking_request(arguments), trace_folder=arguments.trace, progress=progress)
        bench = CalibrationRun(policy, CalibrationSet.read(arguments.set), arguments.pieces, options, cache)
        found = bench.forecast() if arguments.dry_run else bench.measure()
    if arguments.format == "json":
        print_json(found)
    else:
        emit(describe_forecast(found) if isinstance(found, Forecast) else describe(found))
    interrupted = isinstance(found, Calibration) and any(piece.outcome == "error" for piece in found.pieces)
    return EXIT_CODES["error"] if interrupted else 0
