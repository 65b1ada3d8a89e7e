"""Splitting a large run over machines, and putting the parts together again."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from content_audit.core.cache import content_key
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import SCHEMA_VERSION, RunResult, Spend, worst
from content_audit.engine.run import Run
from content_audit.engine.workspace import Workspace
from content_audit.release.verify_informe import claimed_informe, informe_files, open_informe
from content_audit.seal.informe import Informe, Shard
from content_audit.seal.keys import Signer
from content_audit.seal.seen import fingerprint, published_digest, unpack
from content_audit.seal.trust import trusted_keys


def take_part(paths: Sequence[str], index: int, total: int) -> tuple[list[str], Shard]:
    ordered = sorted(paths)
    return ordered[index - 1 :: total], Shard(index, total, content_key(*ordered))


def merge(workspace: Workspace, files: Sequence[Path], signer: Signer | None) -> Run:
    """A merged informe is signed only if each part was: signing must not make an untrusted verdict count."""
    site = workspace.site
    parts = [_open_part(workspace, file, signer) for file in files]
    _check_complete(parts)
    result = joined(parts, _total([spend for part in parts for spend in part.models]))
    pieces = {judged.path: site.piece(judged.path) for judged in result.pieces}
    seen_all = all(_saw_all(part, site.published) for part in parts)
    same_files = seen_all and all(pieces[judged.path].digest == judged.digest for judged in result.pieces)
    if not same_files or any(part.policy != site.policy.digest for part in parts):
        raise AuditError(
            tr("the parts judged other files, or by another policy"),
            fix=tr("Merge in the same commit as the parts, and with the same `--base`."),
        )
    return Run(result, site, pieces)


def joined(parts: Sequence[RunResult], models: tuple[Spend, ...]) -> RunResult:
    """One result for runs on different pieces. `models` is what they spent between them."""
    pieces = sorted((piece for part in parts for piece in part.pieces), key=lambda piece: piece.path)
    return RunResult(
        SCHEMA_VERSION,
        worst(piece.verdict for piece in pieces),
        tuple(pieces),
        notices=tuple(dict.fromkeys(notice for part in parts for notice in part.notices)),
        narrowed=tuple(dict.fromkeys(way for part in parts for way in part.narrowed)),
        models=models,
    )


def _open_part(workspace: Workspace, file: Path, signer: Signer | None) -> Informe:
    readable, _ = informe_files(file)
    if not readable.is_file():
        raise AuditError(
            tr("this part left no informe"), fix=tr("Read its failure.json, and run it again."), path=str(file)
        )
    if signer is None:
        return claimed_informe(file)
    listed = trusted_keys(workspace.policy) if workspace.policy.config.seal.trusted else []
    return open_informe(file, [signer.verifier, *listed])


def _saw_all(part: Informe, published: Mapping[str, str]) -> bool:
    if part.seen:
        return part.seen.published == published_digest(published)
    return not part.compared or unpack(part.compared) >= {fingerprint(*entry) for entry in published.items()}


def _check_complete(parts: Sequence[Informe]) -> None:
    shards = [part.shard for part in parts if part.shard]
    if len(shards) < len(parts) or len({(shard.total, shard.selection) for shard in shards}) != 1:
        raise AuditError(
            tr("these are not the parts of one split run"), fix=tr("Give each `--out` of `check --shard I/N` once.")
        )
    total, present = shards[0].total, [shard.index for shard in shards]
    if missing := ", ".join(f"{index}/{total}" for index in range(1, total + 1) if index not in present):
        raise AuditError(tr("missing parts: {missing}", missing=missing), fix=tr("Run them, and merge again."))
    if len(present) > total:
        raise AuditError(tr("a part was given twice"))


def _total(spends: Sequence[Spend]) -> tuple[Spend, ...]:
    totals: dict[tuple[str, str], Spend] = {}
    for spend in spends:
        if before := totals.get((spend.name, spend.model)):
            spend = replace(
                spend,
                requests=spend.requests + before.requests,
                input_tokens=spend.input_tokens + before.input_tokens,
                output_tokens=spend.output_tokens + before.output_tokens,
                cost_usd=None if spend.cost_usd is None else spend.cost_usd + (before.cost_usd or 0),
            )
        totals[spend.name, spend.model] = spend
    return tuple(totals.values())
