"""A checklist: the points that an audit answers, and the profiles, aspects and measurements that refer to them."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple, Protocol

from content_audit.core.errors import AuditError
from content_audit.core.messages import Text, language, tr
from content_audit.formats.structured import Structured
from content_audit.site.checklist_file import bundled_data, key_error, nearest_or_all, require_known, users_data

WHOLE_ASPECT = ("todo", "all")
"""The aspect that every checklist has: whatever the profile requires."""

Need = Literal["thumbnail", "frames", "measurement", "gate"]
Part = Literal["piece", "title", "packaging", "opening", "body", "ending"]


class Bilingual(NamedTuple):
    """A checklist's own text. A run in any other language reads the English."""

    en: str
    es: str

    def __str__(self) -> str:
        return self.es if language() == "es" else self.en


class Point(NamedTuple):
    id: str
    question: Bilingual
    reason: Bilingual
    """What a finding says when the point is false."""
    example: Bilingual | None = None
    group: str = ""
    evidence: Literal["quote", "seen"] = "quote"
    about: Part = "piece"
    """The part whose change reopens it, and where its finding goes when it quotes nothing."""
    gate: str | None = None
    """The gate that decides it, when that gate ran."""
    needs: Need | None = None
    """Without this, nobody can judge it."""
    true_if: str | None = None
    """A pattern whose match settles it as true."""
    not_applicable: Bilingual | None = None
    """When the auditor may answer that it does not apply. Without this, it always does."""
    points_at: Literal["first", "last", "code"] = "first"
    """Which of the passages that a false quotes is the one to mend."""


class Measurement(NamedTuple):
    name: str
    point: str
    max: float | None = None
    min: float | None = None
    decides: bool = False
    """Staying within the limit makes the point true. Breaking it always makes it false."""
    from_quote: bool = False
    """When nobody marked it, it is the second of the transcript at which the point's quotation is found."""

    def allows(self, value: float) -> bool:
        return (self.max is None or value <= self.max) and (self.min is None or value >= self.min)

    @property
    def limit(self) -> str:
        return ", ".join(f"{sign} {end:g}" for sign, end in (("≥", self.min), ("≤", self.max)) if end is not None)

    def reading(self, value: float) -> str:
        shown = value if isinstance(value, int) else f"{value:g}"
        return tr("`{name}` is {shown} (limit: {limit}).", name=self.name, shown=shown, limit=self.limit)


class Profile(NamedTuple):
    points: tuple[str, ...]
    video: bool = False
    taste: tuple[str, ...] = ()
    """Points on which a false is only advice."""


class Aspect(NamedTuple):
    name: str
    points: tuple[str, ...]
    aliases: tuple[str, ...] = ()
    takes: Literal["title", "image", "text"] = "text"
    """The kind of trial material."""
    needs: Literal["thumbnail"] | None = None


class Checklist(NamedTuple):
    name: str
    points: Mapping[str, Point]
    """In the order in which they are asked and reported."""
    profiles: Mapping[str, Profile]
    groups: Mapping[str, Bilingual]
    aspects: Mapping[str, Aspect]
    measurements: Mapping[str, Measurement]
    gravest: tuple[str, ...] = ()
    """The points whose faults a report puts before all others, the gravest first."""

    def required(self, profile: str) -> tuple[Point, ...]:
        return self.ordered(self.profile(profile).points)

    def is_taste(self, point: Point, profile: str) -> bool:
        return point.id in self.profile(profile).taste

    def is_video(self, profile: str) -> bool:
        return self.profile(profile).video

    def profile(self, name: str) -> Profile:
        if name not in self.profiles:
            raise self._unknown(Text("profile", context="the checklist has no …"), name, self.profiles)
        return self.profiles[name]

    def point(self, name: str) -> Point:
        if name not in self.points:
            raise self._unknown(Text("point", context="the checklist has no …"), name, self.points)
        return self.points[name]

    def aspect(self, name: str) -> Aspect:
        usable = (aspect for aspect in self.aspects.values() if aspect.points)
        known = {alias: aspect for aspect in usable for alias in (aspect.name, *aspect.aliases)}
        if name not in known:
            raise self._unknown(Text("aspect", context="the checklist has no …"), name, [*WHOLE_ASPECT, *known])
        return known[name]

    def group(self, name: str) -> tuple[Point, ...]:
        """By its key, such as `A`, or by its name in either language."""
        used = {point.group: self.groups[point.group] for point in self.points.values() if point.group}
        for key, title in used.items():
            if name.casefold() in (key.casefold(), title.en.casefold(), title.es.casefold()):
                return tuple(point for point in self.points.values() if point.group == key)
        raise self._unknown(Text("group", context="the checklist has no …"), name, used)

    def ordered(self, ids: Iterable[str]) -> tuple[Point, ...]:
        wanted = {self.point(name).id for name in ids}
        return tuple(point for point in self.points.values() if point.id in wanted)

    def measuring(self, point: Point) -> list[Measurement]:
        return [found for found in self.measurements.values() if found.point == point.id]

    def _unknown(self, kind: Text, name: str, known: Iterable[str]) -> AuditError:
        return AuditError(
            tr("the checklist `{checklist}` has no {kind} `{name}`", checklist=self.name, kind=kind, name=name),
            fix=nearest_or_all(name, known),
        )


class PolicyFiles(Protocol):
    def read(self, path: str) -> bytes: ...


def load_checklist(name_or_path: str, policy: PolicyFiles) -> Checklist:
    """A bundled checklist by its name, or the user's by its path from the root."""
    if "." not in name_or_path and "/" not in name_or_path:
        return bundled_checklist(name_or_path)
    return read_checklist(name_or_path, policy.read(name_or_path))


@lru_cache(maxsize=8)
def read_checklist(path: str, data: bytes) -> Checklist:
    file, merged = users_data(path, data)
    checklist = assemble(path, merged)
    _check_choices(file, checklist)
    return checklist


@cache
def bundled_checklist(name: str) -> Checklist:
    return assemble(name, bundled_data(name))


def assemble(name: str, data: Mapping[str, Any]) -> Checklist:
    """`data` fits the schema, and every name in it refers to something."""
    points = {key: _point(key, entry) for key, entry in data["points"].items()}
    groups = {point.group: Bilingual(point.group, point.group) for point in points.values() if point.group}
    return Checklist(
        name,
        points,
        profiles={key: _profile(key, data) for key in data["profiles"]},
        groups=groups | {key: _text(title) for key, title in data.get("groups", {}).items()},
        aspects={key: _aspect(key, entry, points) for key, entry in data.get("aspects", {}).items()},
        measurements={key: Measurement(key, **entry) for key, entry in data.get("measurements", {}).items()},
        gravest=tuple(data.get("gravest", ())),
    )


def _text(value: str | Mapping[str, str]) -> Bilingual:
    if isinstance(value, str):
        return Bilingual(value, value)
    return Bilingual(value.get("en") or value["es"], value.get("es") or value["en"])


def _point(key: str, entry: Mapping[str, Any]) -> Point:
    question = _text(entry["question"])
    unmet = Bilingual(f"The answer is no: {question.en}", f"La respuesta es no: {question.es}")
    plain = ("group", "evidence", "about", "gate", "needs", "true_if", "points_at")
    return Point(
        key,
        question,
        reason=_text(entry["reason"]) if "reason" in entry else unmet,
        example=_text(entry["example"]) if "example" in entry else None,
        not_applicable=_text(entry["not_applicable"]) if "not_applicable" in entry else None,
        **{name: entry[name] for name in plain if name in entry},
    )


def _profile(key: str, data: Mapping[str, Any]) -> Profile:
    entry = data["profiles"][key]
    like = _profile(entry["like"], data) if "like" in entry else Profile(())
    named = {*like.points, *entry.get("points", ())}
    required = (name for name, point in data["points"].items() if name in named or key in point.get("required_in", ()))
    kept = tuple(name for name in required if name not in entry.get("without", ()))
    return Profile(kept, entry.get("video", like.video), tuple(entry.get("taste", like.taste)))


def _aspect(key: str, entry: Mapping[str, Any], points: Mapping[str, Point]) -> Aspect:
    named, groups = entry.get("points", ()), entry.get("groups", ())
    chosen = tuple(point.id for point in points.values() if point.id in named or point.group in groups)
    return Aspect(key, chosen, tuple(entry.get("aliases", ())), entry.get("takes", "text"), entry.get("needs"))


def _check_choices(file: Structured, checklist: Checklist) -> None:
    """A profile or an aspect with no points would pass anything."""
    empty = tr("it has no points")
    for key, profile in checklist.profiles.items():
        if not profile.points:
            fix = tr("List them in its `points`.")
            raise key_error(file, ("profiles", key), empty, fix)
    for key, aspect in file.data.get("aspects", {}).items():
        require_known(file, ("aspects", key, "points"), aspect.get("points", ()), checklist.points)
        require_known(file, ("aspects", key, "groups"), aspect.get("groups", ()), checklist.groups)
        if key in WHOLE_ASPECT:
            raise key_error(file, ("aspects", key), tr("this name is reserved"))
        if not checklist.aspects[key].points:
            raise key_error(file, ("aspects", key), empty)
