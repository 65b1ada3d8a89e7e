"""Front matter against the site's JSON Schema."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from jsonschema import Draft202012Validator, SchemaError, ValidationError
from jsonschema.exceptions import best_match
from jsonschema.validators import validator_for
from referencing import Registry, Resource
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012

from content_audit.core.errors import AuditError
from content_audit.core.messages import did_you_mean, tr
from content_audit.core.records import KeyPath, dotted
from content_audit.core.result import Finding, Location
from content_audit.formats.document import Document
from content_audit.formats.front_matter import read_front_matter
from content_audit.formats.structured import Structured, load_json, load_yaml
from content_audit.gates.text.request_rules import SCHEMA
from content_audit.site.policy import Policy
from content_audit.text.decoding import decode

_LOCAL = "file:///"


class Schema:
    def __init__(self, name: str, policy: Policy) -> None:
        self._name, self._policy = name, policy
        self._files: dict[str, Resource[Any]] = {}
        contents = self._file(_LOCAL + name).contents
        kind = validator_for(contents, Draft202012Validator)
        try:
            kind.check_schema(contents)
        except SchemaError as error:
            raise self._error(error.message) from None
        # With no `$id`, a `$ref` is a path from this file, and so it is read from the policy.
        own = (
            {key: value for key, value in contents.items() if key != "$id"} if isinstance(contents, dict) else contents
        )
        self._files[_LOCAL + name] = Resource.from_contents(own, DRAFT202012)
        registry: Registry[Any] = Registry(retrieve=self._file)  # type: ignore[call-arg]
        formats = type(kind.FORMAT_CHECKER)(("date", "email", "uuid"))
        formats.checks("date-time", ValueError)(_is_moment)
        formats.checks("uri")(lambda value: not isinstance(value, str) or bool(re.fullmatch(r"[\w+.-]+:\S+", value)))
        self._validator = kind({"$ref": _LOCAL + name}, registry=registry, format_checker=formats)

    def findings(self, document: Document) -> Iterator[Finding]:
        loaded = read_front_matter(document.source).loaded
        try:
            errors = list(self._validator.iter_errors(loaded.data if loaded else {}))
        except Unresolvable as error:
            raise self._error(tr("`{ref}` is not in the repository, and no schema is fetched", ref=error.ref)) from None
        except RecursionError:
            raise self._error(tr("it refers to itself without end")) from None
        faults = (fault for error in errors for fault in _faults(best_match([error]) or error))
        for keys, check, problem in dict.fromkeys(faults):
            name = dotted(keys) or tr("the front matter")
            # With no positions in lists, so that adding an item does not make an old fault new.
            key = f"{check} {'.'.join(key for key in keys if isinstance(key, str))}"
            yield SCHEMA.at(_where(document, loaded, keys), key, name=name, problem=problem, schema=self._name)

    def _file(self, uri: str) -> Resource[Any]:
        if uri not in self._files:
            if not uri.startswith(_LOCAL):
                raise LookupError(uri)
            name = unquote(uri.removeprefix(_LOCAL))
            load = load_yaml if name.endswith((".yml", ".yaml")) else load_json
            contents = load(decode(name, self._policy.read(name))).data
            if not isinstance(contents, dict | bool):
                raise self._error(tr("there are no keys with values"))
            self._files[uri] = Resource.from_contents(contents, DRAFT202012)
        return self._files[uri]

    def _error(self, problem: str) -> AuditError:
        cause = tr("this is not a JSON Schema that can be used: {problem}", problem=problem)
        return AuditError(cause, fix=tr("Correct it, or take out `text.schema`."), path=self._name)


def _is_moment(value: object) -> bool:
    """As generators take it: the time and its zone may be left out."""
    from datetime import datetime

    return not isinstance(value, str) or bool(datetime.fromisoformat(re.sub(r" (?=[+-]\d\d:?\d\d\Z)", "", value)))


def _faults(error: ValidationError) -> Iterator[tuple[KeyPath, str, str]]:
    keys, check = tuple(error.absolute_path), str(error.validator)
    wanted: Any = error.validator_value
    value: Any = error.instance
    schema: Any = error.schema
    if check == "required":
        yield from (((*keys, key), check, tr("it is missing.")) for key in wanted if key not in value)
    elif check in ("additionalProperties", "unevaluatedProperties") and wanted is False:
        known, patterns = schema.get("properties", {}), schema.get("patternProperties", {})
        for key in value:
            is_extra = repr(key) in error.message and not any(re.search(pattern, key) for pattern in patterns)
            if is_extra and key not in known and key != "audit":
                hint = did_you_mean(key, list(known))
                yield (*keys, key), check, " ".join(filter(None, [tr("the schema has no such key."), hint]))
    else:
        yield keys, check, _problem(check, wanted) or f"{error.message[-200:]}."


def _problem(check: str, wanted: Any) -> str | None:
    shown = ", ".join(map(str, wanted)) if isinstance(wanted, list) else str(wanted)
    match check:
        case "enum" | "const":
            return tr("it must be one of: {wanted}.", wanted=shown)
        case "type" | "format":
            return tr("it must be of type {wanted}.", wanted=shown)
        case "pattern":
            return tr("it must match `{wanted}`.", wanted=shown)
        case "minLength" | "minItems":
            return tr("its length must be at least {wanted}.", wanted=shown)
        case "maxLength" | "maxItems":
            return tr("its length must be at most {wanted}.", wanted=shown)
    return None


def _where(document: Document, loaded: Structured | None, keys: KeyPath) -> Location:
    if not (loaded and keys and keys[0] in loaded.data and (place := loaded.place_of(keys)).key):
        return Location(document.path)
    line_end = (document.source.text + "\n").index("\n", place.key)
    return document.source.locate(place.key, min(max(place.end, place.key + 1), line_end))
