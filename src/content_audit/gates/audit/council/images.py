"""The image council: vision models score each image at the size that the viewer sees, and code decides."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from content_audit.core.config.council import IMAGE_QUORUM, Member
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.core.result import AcceptedAnswer, Finding, Location, Related
from content_audit.gates.audit import rules
from content_audit.gates.audit.council import scorecard
from content_audit.gates.audit.council.poll import hear, unfit_among
from content_audit.gates.audit.outcome import short_of
from content_audit.gates.audit.point_selection import SizedImage, images_asked, images_of
from content_audit.gates.base import Job, Outcome, RunContext
from content_audit.llm.errors import ModelError
from content_audit.llm.model_names import Identities
from content_audit.llm.pictures import encode
from content_audit.llm.prompt import Brief, Picture, fence
from content_audit.repo.tree import lfs_oid

_TOKENS_OF_A_CARD = 600


def scored(job: Job, run_context: RunContext, outcome: Outcome) -> Outcome:
    """An error here leaves the checklist's findings in the outcome."""
    try:
        for shown in images_asked(job, run_context):
            outcome = Viewing(job, run_context, shown).added_to(outcome)
    except AuditError as error:
        return replace(outcome, error=error)
    return outcome


class Viewing:
    """One image of one piece."""

    def __init__(self, job: Job, run_context: RunContext, shown: SizedImage) -> None:
        self._job = job
        self._run_context = run_context
        self._shown = shown
        self._members = [Member(name) for name in job.config.council.image.members]
        self._unfit = unfit_among(self._members, job, confidential=job.piece.meta.audit.confidential, pictures=True)
        self._max_iter = run_context.request.max_iter or job.config.audit.max_iter

    @property
    def models(self) -> list[str]:
        """Those that would be asked."""
        return [member.model for member in self._members if member not in self._unfit] if self._picture else []

    @cached_property
    def brief(self) -> Brief:
        """It holds the image's own hash and not the piece's, so that editing the text asks nobody again."""
        job, piece = self._job, self._job.piece
        parts = {
            "the author's taste": job.config.council.image.taste,
            "what the channel is about": job.config.audit.channel,
            "title of the piece": piece.document.title,
            "description of the piece": piece.meta.description,
            "text before the image": self._text_before(),
        }
        place = "It is the piece's thumbnail." if self._shown.is_thumbnail else "It stands in the piece's body."
        return Brief(
            task="council:image",
            piece_id=piece.id,
            digest=piece.files[self._shown.path],
            confidential=piece.meta.audit.confidential,
            instructions=scorecard.instructions(),
            material="\n\n".join([place, *(fence(label, text) for label, text in parts.items() if text.strip())]),
            schema=scorecard.schema(),
            pictures=tuple(filter(None, [self._picture])),
            expected_tokens=_TOKENS_OF_A_CARD,
        )

    def added_to(self, outcome: Outcome) -> Outcome:
        if self._picture is None:
            return self._not_scored(outcome)
        poll = hear(self._job, self._run_context, self._members, self._unfit, IMAGE_QUORUM, self._ask)
        cards = {opinion.member.model: opinion.answer.document for opinion in poll.opinions}
        faults = scorecard.faults_of(cards)
        record = {
            "passed": not faults,
            "mean": round(scorecard.mean_of(list(cards.values())), 2),
            "members": [member | cards.get(member["member"], {}) for member in poll.as_json()],
        }
        absences = [found for found in poll.findings(self._job) if found not in outcome.findings]
        return replace(
            outcome,
            findings=(*outcome.findings, *([self._rejection(faults, cards)] if faults else []), *absences),
            details=self._recorded(outcome, record),
            answers=(*outcome.answers, *poll.answers),
        )

    @cached_property
    def _picture(self) -> Picture | None:
        """None when this checkout lacks the image, or it is no bitmap."""
        path = self._shown.path
        if path not in self._job.piece.files or lfs_oid(data := self._job.site.tree.read(path)):
            return None
        picture = Picture(data, "The image to score", self._shown.width)
        try:
            encode(picture)
        except ModelError:
            return None
        return picture

    def _ask(self, member: Member, besides: Identities) -> AcceptedAnswer:
        models = self._run_context.models()
        return models.ask(member.model, self.brief, scorecard.judge, max_iter=self._max_iter, besides=besides)

    @cached_property
    def _span(self) -> tuple[int, int] | None:
        """Where the body shows it."""
        piece, path = self._job.piece, self._shown.path
        links = (link for link in piece.document.links if link.kind in ("image", "embed"))
        found = (link for link in links if self._job.site.linked.file(link.target, piece.path) == path)
        return None if self._shown.is_thumbnail else next(((link.start, link.end) for link in found), None)

    def _text_before(self) -> str:
        start = self._span[0] if self._span else 0
        prose = (block for block in self._job.piece.document.blocks if block.kind in ("heading", "paragraph", "item"))
        return "".join([block.text for block in prose if block.offset(0) < start][-1:])

    def _rejection(self, faults: list[str], cards: Mapping[str, Json]) -> Finding:
        piece = self._job.piece
        where = piece.document.source.locate(*self._span) if self._span else Location(piece.path)
        if self._shown.is_thumbnail and piece.media:
            where = piece.media.manifest.where("thumbnail")
        finding = rules.IMAGE_REJECTED.at(
            where,
            piece.files[self._shown.path],
            severity=self._job.config.audit.severity,
            related=tuple(_side(name, card) for name, card in cards.items()),
            image=self._shown.path,
            faults="; ".join(faults),
            correction=" ".join(dict.fromkeys(card["correction"] for card in cards.values() if card["correction"])),
        )
        return replace(finding, severity="advice", inherited=True) if self._was_published() else finding

    def _was_published(self) -> bool:
        """The base had this very image in the same place, under the same title."""
        job, base, shown = self._job, self._job.base, self._shown
        if base is None or base.document.title != job.piece.document.title:
            return False
        alike = (old for old in images_of(base, job.config) if old.is_thumbnail == shown.is_thumbnail)
        return job.piece.files[shown.path] in (base.files.get(old.path) for old in alike)

    def _not_scored(self, outcome: Outcome) -> Outcome:
        path = self._shown.path
        why = tr("{path} was not scored: it is not in this checkout, or cannot be opened as a bitmap.", path=path)
        fix = tr("Add it, or fetch it with Git LFS.")
        review = rules.POINTS_NOT_JUDGED.at(Location(self._job.piece.path), path, points=path, remedy=f"{why} {fix}")
        return replace(
            short_of(outcome, why),
            findings=(*outcome.findings, *([review] if self._run_context.request.every_point else [])),
            details=self._recorded(outcome, {"passed": None, "not_scored": why}),
        )

    def _recorded(self, outcome: Outcome, record: Json) -> Json:
        details, image = outcome.details or {}, {"path": self._shown.path, "width": self._shown.width}
        return {**details, "images": [*details.get("images", ()), image | record]}


def _side(name: str, card: Json) -> Related:
    """A member's scores, and its reason for the worst that it saw."""
    scores, vetoes = scorecard.scores_of(card), scorecard.vetoes_of(card)
    worst = card["vetoes"][vetoes[0]] if vetoes else card["scores"][min(scores, key=scores.__getitem__)]
    return Related(f"{name} ({', '.join(f'{key} {score}' for key, score in scores.items())})", text=worst["reason"])
