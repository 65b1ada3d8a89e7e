"""What every command that may write an informe does before and after its run."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from content_audit.cli.common import print_result
from content_audit.core.messages import tr
from content_audit.core.result import EXIT_CODES
from content_audit.engine.run import Run
from content_audit.engine.workspace import Workspace

if TYPE_CHECKING:
    from content_audit.features.agent.run_status import RunStatus
    from content_audit.seal.informe import Shard
    from content_audit.seal.keys import Signer


class Sealing:
    """With no folder it seals nothing, and imports nothing that sealing needs."""

    def __init__(self, output: str, out: Path | None = None, marked: RunStatus | None = None) -> None:
        self.out = out
        self.signer: Signer | None = None
        self.trace_folder: Path | None = None
        self._output = output
        self._marked = marked

    def deliver(
        self,
        run: Run,
        workspace: Workspace,
        *,
        shard: Shard | None = None,
        attachments: Mapping[str, bytes] | None = None,
    ) -> Path | None:
        """The path of informe.json, or of failure.json."""
        if not (self.out and self._marked):
            return None
        from content_audit.release.write_informe import deliver

        warn = partial(print, file=sys.stderr)
        written = deliver(run, workspace, self.out, self.signer, shard=shard, attachments=attachments, warn=warn)
        if run.result.verdict == "error":
            self._marked.failed(tr("no verdict"), written)
        else:
            self._marked.delivered(written, run.result.verdict)
        return written

    def finish(
        self,
        run: Run,
        workspace: Workspace,
        *,
        shard: Shard | None = None,
        attachments: Mapping[str, bytes] | None = None,
    ) -> int:
        """Delivers, prints, and returns the exit code."""
        written = self.deliver(run, workspace, shard=shard, attachments=attachments)
        print_result(run.result, self._output, workspace)
        if written:
            unsigned = tr(" (unsigned)") if not self.signer and run.result.verdict != "error" else ""
            print(f"{written}{unsigned}", file=sys.stderr)
            if (page := written.with_name("informe.html")).exists():
                print(tr("To read in a browser: {page}", page=page), file=sys.stderr)
            if self.signer and run.result.verdict == "pass" and not run.result.narrowing:
                from content_audit.reports.labels import plain
                from content_audit.seal.keyring import why_untrusted

                if why := why_untrusted(self.signer, run.policy):
                    print(plain(why), file=sys.stderr)
        return EXIT_CODES[run.result.verdict]


@contextmanager
def sealing(output: str, out: Path | None, key: Path | None = None, unsigned: bool = False) -> Iterator[Sealing]:
    """Whatever goes wrong inside, `out` is left with failure.json and no informe."""
    if out is None:
        yield Sealing(output)
        return
    from content_audit.features.agent.run_status import reporting_to_lock
    from content_audit.release.run_folder import run_folder, trace_folder
    from content_audit.seal.keys import choose_signer

    with reporting_to_lock() as marked, run_folder(out):
        session = Sealing(output, out, marked)
        session.signer, session.trace_folder = choose_signer(key, unsigned), trace_folder(out)
        yield session
