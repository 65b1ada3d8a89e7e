"""The `[council]` tables."""

from collections.abc import Iterator
from dataclasses import field

from content_audit.core.frozen import frozen
from content_audit.core.messages import tr
from content_audit.core.records import FieldError, KeyPath

COUNCIL = "council"
FEWEST_OPINIONS = 2
IMAGE_QUORUM = 3

_WIDTHS = range(32, 1569)


@frozen
class Member:
    model: str
    """A name under [models], or `auto`."""
    role: str = ""
    """`devils-advocate`, or a point of view in your own words."""


@frozen
class ImageCouncilConfig:
    """Vision models that score each thumbnail."""

    members: tuple[str, ...] = ()
    """Names under [models]: three different models that see pictures, and any spares."""
    taste: str = ""
    """What the author likes and dislikes in an image, in a few sentences."""
    thumbnail_width: int = 360
    """How wide the viewer sees a thumbnail, in pixels."""
    inline: tuple[str, ...] = ()
    """Globs of the images in a piece's body that are scored too."""
    inline_width: int = 720
    """How wide the viewer sees those, in pixels."""

    def __post_init__(self) -> None:
        if (self.members or self.inline) and len(set(self.members)) < max(IMAGE_QUORUM, len(self.members)):
            raise FieldError(("members",), tr("must name three models or more, each once"))
        if self.members and not self.taste.strip():
            raise ValueError(tr("needs `taste`: a few sentences on what the author likes in an image"))
        for key in ("thumbnail_width", "inline_width"):
            if getattr(self, key) not in _WIDTHS:
                low, high = _WIDTHS[0], _WIDTHS[-1]
                raise FieldError((key,), tr("must be from {low} to {high}", low=low, high=high))


@frozen
class CouncilConfig:
    """Who judges when the generator is `council`."""

    members: tuple[str | Member, ...] = ()
    """Names under [models], or `{model = "…", role = "…"}`. In `producir`, the first one writes."""
    quorum: int | None = None
    """How many different models must answer. By default more than half of them, and two at least."""
    chair: str | None = None
    """A model that summarises the opinions. It changes no verdict."""
    image: ImageCouncilConfig = field(default_factory=ImageCouncilConfig)

    def __post_init__(self) -> None:
        if not self.members and self.chair is None and self.quorum is None:
            return
        models = len({seat.model for seat in self.seats})
        if models < FEWEST_OPINIONS:
            raise FieldError(("members",), tr("must name two different models or more"))
        if len(set(self.seats)) < len(self.seats):
            raise FieldError(("members",), tr("names a model twice with the same role"))
        if not FEWEST_OPINIONS <= self.needed <= models:
            raise FieldError(("quorum",), tr("must be from 2 to {models}, the number of models", models=models))

    @property
    def seats(self) -> tuple[Member, ...]:
        return tuple(Member(member) if isinstance(member, str) else member for member in self.members)

    @property
    def needed(self) -> int:
        return len({seat.model for seat in self.seats}) // 2 + 1 if self.quorum is None else self.quorum

    def references(self) -> Iterator[tuple[KeyPath, str]]:
        """Each key of this table that names a model, with the name."""
        yield from ((("members", n), seat.model) for n, seat in enumerate(self.seats))
        yield from ((("image", "members", n), name) for n, name in enumerate(self.image.members))
        if self.chair is not None:
            yield ("chair",), self.chair
