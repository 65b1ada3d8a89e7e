"""The seals that earlier runs uploaded. An artifact is only a carrier: its envelope's signature is what counts."""

import zipfile
import zlib
from contextlib import suppress
from io import BytesIO
from itertools import islice

from content_audit.ci.github.api import Api, ApiError
from content_audit.ci.github.resources import Artifact
from content_audit.ci.github.runner import ActionsRunner, only_warning
from content_audit.core.messages import tr
from content_audit.release.run_folder import ENVELOPE
from content_audit.seal.envelope import SealRejectedError
from content_audit.seal.ledger import Ledger

_NEWEST = 8
_ENVELOPE_BYTES = 128 * 2**20


def admit_seals_of(pull: int, runner: ActionsRunner, ledger: Ledger) -> None:
    missed = tr(
        "Earlier seals were not fetched, so a model may be asked again.", "No se trajeron los sellos anteriores."
    )
    with only_warning(missed):
        listed = runner.api.each(Artifact, "actions/artifacts", under="artifacts", name=runner.artifact_name(pull))
        for artifact in islice(filter(_may_be_signed, listed), _NEWEST):
            with suppress(SealRejectedError):
                ledger.admit(_envelope_in(runner.api, artifact))


def _may_be_signed(artifact: Artifact) -> bool:
    """A fork's run has no key, and can give its artifact any name."""
    run = artifact.workflow_run
    return not artifact.expired and (run is None or run.head_repository_id == run.repository_id)


def _envelope_in(api: Api, artifact: Artifact) -> bytes:
    try:
        with zipfile.ZipFile(BytesIO(api.download(f"actions/artifacts/{artifact.id}/zip"))) as archive:
            return archive.open(ENVELOPE).read(_ENVELOPE_BYTES)
    except ApiError as error:
        if error.status not in (404, 410):
            raise
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, EOFError):
        pass
    return b""
