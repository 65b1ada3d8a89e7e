"""A checklist's file as plain data. A user's is checked against the schema and merged with the one that it extends."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import tomli

from content_audit.core.cache import Cache, content_key
from content_audit.core.errors import AuditError
from content_audit.core.messages import Text, did_you_mean, tr
from content_audit.core.records import Json, KeyPath, dotted
from content_audit.formats.structured import Structured, load_json, load_toml, load_yaml
from content_audit.text.decoding import decode

BUNDLED = ("editorial", "technical")
DATA_FOLDER = Path(__file__).with_name("checklists")
SCHEMA_FILE = DATA_FOLDER / "checklist.schema.json"

_VERSION = 1
_TABLES = ("profiles", "points", "measurements", "aspects")
_TYPES = {
    "string": Text("text"),
    "object": Text("a table of keys and values"),
    "array": Text("a list"),
    "number": Text("a number"),
    "boolean": Text("true or false"),
}


def nearest_or_all(name: str, known: Iterable[str]) -> str:
    names = list(known)
    return did_you_mean(name, names) or tr("Choose among: {names}.", names=", ".join(names))


def bundled_data(name: str) -> dict[str, Any]:
    if name not in BUNDLED:
        raise AuditError(
            tr("no checklist called `{name}` is bundled", name=name),
            fix=nearest_or_all(name, BUNDLED) + tr(" For your own, give its path with its extension."),
        )
    return tomli.loads((DATA_FOLDER / f"{name}.toml").read_text("utf-8"))


def users_data(path: str, data: bytes) -> tuple[Structured, Json]:
    """The file, and its data once merged."""
    source, suffix = decode(path, data), path.lower().rpartition(".")[2]
    file = load_yaml(source) if suffix in ("yml", "yaml") else (load_json if suffix == "json" else load_toml)(source)
    # Importing jsonschema would take half of a commit's time, so a file is checked against the schema once.
    cache, key = Cache(), content_key(suffix, data)
    if not cache.get("checklists", key):
        _check_schema(file)
        cache.put("checklists", key, True)
    merged = _merged(file)
    _check_points(file, merged)
    _check_profiles(file, merged)
    _check_measurements(file, merged)
    return file, merged


def _check_schema(file: Structured) -> None:
    from jsonschema import Draft202012Validator

    file.refuse_newer(_VERSION)
    errors = Draft202012Validator(json.loads(SCHEMA_FILE.read_bytes())).iter_errors(file.data)
    if explained := [_explain(file, error) for error in errors]:
        raise min(explained, key=lambda error: (error.line or 0, error.cause))


def _explain(file: Structured, error: Any) -> AuditError:
    keys, expected = tuple(error.absolute_path), error.validator_value
    if error.validator == "additionalProperties":
        known = [key for key in error.schema["properties"] if not key.startswith("$")]
        unknown = next(key for key in error.instance if key not in error.schema["properties"])
        return key_error(file, (*keys, unknown), tr("unknown key"), nearest_or_all(unknown, known))
    if "propertyNames" in error.schema_path:
        cause = tr("write names with a-z, digits, `_` and `-`")
        return key_error(file, (*keys, error.instance), cause)
    if error.validator in ("pattern", "minProperties"):
        return key_error(file, keys, tr("must not be empty"))
    choices = expected if isinstance(expected, list) else [expected]
    names = [str(_TYPES[choice]) if error.validator == "type" else f"`{choice}`" for choice in choices]
    expected = tr(" or ").join(names)
    return key_error(file, keys, tr("must be {expected}", expected=expected))


def key_error(file: Structured, keys: KeyPath, cause: str, fix: str = "") -> AuditError:
    return file.error(keys, f"`{dotted(keys)}`: {cause}" if keys else cause, fix)


def require_known(file: Structured, keys: KeyPath, names: Iterable[str], known: Iterable[str]) -> None:
    known = list(known)
    for name in names:
        if name not in known:
            raise key_error(
                file, keys, tr("there is no `{name}`", context="in a checklist", name=name), nearest_or_all(name, known)
            )


def _merged(file: Structured) -> Json:
    """The user's entries over the extended ones, key by key. What refers only to dropped points goes with them."""
    own = file.data
    require_known(file, ("extends",), [own["extends"]] if "extends" in own else [], BUNDLED)
    below = bundled_data(own["extends"]) if "extends" in own else {}
    dropped = own.get("drop", [])
    require_known(file, ("drop",), dropped, below.get("points", ()))
    below["points"] = {key: point for key, point in below.get("points", {}).items() if key not in dropped}
    below["measurements"] = {
        key: limit for key, limit in below.get("measurements", {}).items() if limit["point"] not in dropped
    }
    merged = {table: _overlaid(below.get(table, {}), own.get(table, {})) for table in _TABLES}
    require_known(file, ("gravest",), own.get("gravest", ()), merged["points"])
    gravest = own.get("gravest", below.get("gravest", ()))
    return merged | {"groups": below.get("groups", {}) | own.get("groups", {}), "gravest": gravest}


def _overlaid(below: Mapping[str, Json], above: Mapping[str, Json]) -> Json:
    return {key: below.get(key, {}) | above.get(key, {}) for key in (*below, *above)}


def _check_points(file: Structured, merged: Json) -> None:
    for table in ("points", "profiles"):
        if not merged[table]:
            fix = tr('Add some, or `extends = "editorial"`.')
            raise file.error((), tr("the checklist has no `{table}`", table=table), fix)
    measured = {limit.get("point") for limit in merged["measurements"].values()}
    for key in file.data.get("points", {}):
        keys, point = ("points", key), merged["points"][key]
        if "question" not in point:
            others = [name for name, other in merged["points"].items() if "question" in other]
            cause = tr("a new point needs a `question`")
            raise key_error(file, keys, cause, nearest_or_all(key, others) if "extends" in file.data else "")
        require_known(file, (*keys, "required_in"), point.get("required_in", ()), merged["profiles"])
        if not {"gate": "gate" in point, "measurement": key in measured}.get(point.get("needs"), True):
            raise key_error(file, (*keys, "needs"), tr("the point has none"))
        try:
            re.compile(point.get("true_if", ""))
        except re.error as error:
            cause = tr("invalid regular expression: {error}", error=error)
            raise key_error(file, (*keys, "true_if"), cause) from None


def _check_profiles(file: Structured, merged: Json) -> None:
    for key, profile in file.data.get("profiles", {}).items():
        for listing in ("points", "without", "taste"):
            require_known(file, ("profiles", key, listing), profile.get(listing, ()), merged["points"])
        chain = [key]
        while (like := merged["profiles"][chain[-1]].get("like")) is not None:
            require_known(file, ("profiles", chain[-1], "like"), [like], merged["profiles"])
            if like in chain:
                raise key_error(file, ("profiles", key, "like"), tr("it goes round in a circle"))
            chain.append(like)


def _check_measurements(file: Structured, merged: Json) -> None:
    for key in file.data.get("measurements", {}):
        keys, limit = ("measurements", key), merged["measurements"][key]
        if "point" not in limit or limit.keys().isdisjoint(("max", "min")):
            raise key_error(file, keys, tr("needs `point`, and `max` or `min`"))
        require_known(file, (*keys, "point"), [limit["point"]], merged["points"])
        if "min" in limit and not limit["min"] <= limit.get("max", limit["min"]):
            raise key_error(file, keys, tr("`min` is above `max`"))
