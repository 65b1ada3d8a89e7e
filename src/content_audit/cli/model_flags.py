"""The flags that choose points and a model, which `audit` and `calibrate` share."""

import argparse

from content_audit.cli.common import comma_list
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.gates.base import AuditRequest


def add_asking(parser: argparse.ArgumentParser, *, generators: str) -> None:
    parser.add_argument("--points", "--campos", type=_points, default=(), metavar="ID,…", help="only these points")
    parser.add_argument("--group", "--grupo", metavar="A", help="only this group of points")
    parser.add_argument("--generator", metavar="NAME", help=generators)
    parser.add_argument("--endpoint", metavar="URL", help="where the http generator listens")
    parser.add_argument("--max-iter", type=_positive, metavar="N", help="how many answers the model may give")


def asking_request(arguments: argparse.Namespace) -> AuditRequest:
    if arguments.endpoint is not None and arguments.generator not in (None, "http"):
        raise AuditError(
            tr("`--endpoint` is only for `--generator http`"),
            fix=tr("Another model takes its `endpoint` from [models]."),
        )
    return AuditRequest(
        every_point=True,
        points=arguments.points,
        group=arguments.group,
        generator=arguments.generator if arguments.endpoint is None else "http",
        endpoint=arguments.endpoint,
        max_iter=arguments.max_iter,
    )


def _points(value: str) -> tuple[str, ...]:
    if not comma_list(value):
        raise argparse.ArgumentTypeError("name at least one point")
    return comma_list(value)


def _positive(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise argparse.ArgumentTypeError(f"`{value}` is not a whole number from 1 up")
    return int(value)
