"""Signs and opens a seal: an in-toto statement about digests, inside a DSSE envelope."""

import base64
import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.seal.keys import Signer, Verifier

PAYLOAD_TYPE = "application/vnd.in-toto+json"
STATEMENT_TYPE = "https://in-toto.io/Statement/v1"


class SealRejectedError(AuditError):
    """The seal proves nothing. The cause says why."""


class Statement(NamedTuple):
    predicate_type: str
    subjects: Mapping[str, str]
    """The SHA-256 of each thing that it speaks of, by name."""
    predicate: Json

    def encode(self) -> bytes:
        body = {
            "_type": STATEMENT_TYPE,
            "subject": [{"name": name, "digest": {"sha256": digest}} for name, digest in self.subjects.items()],
            "predicateType": self.predicate_type,
            "predicate": self.predicate,
        }
        return json_bytes(body)

    @classmethod
    def decode(cls, payload: bytes) -> "Statement":
        try:
            body = json.loads(payload)
            subjects = {subject["name"]: subject["digest"]["sha256"] for subject in body["subject"]}
            if body["_type"] == STATEMENT_TYPE and isinstance(body["predicate"], dict):
                return cls(body["predicateType"], subjects, body["predicate"])
        except (ValueError, KeyError, TypeError, RecursionError):
            pass
        raise SealRejectedError(tr("it is not an in-toto statement"))


class Opened(NamedTuple):
    statement: Statement
    payload: bytes
    """The exact bytes that were signed."""
    keyid: str


def json_bytes(value: object) -> bytes:
    """Indented for people. Half a surrogate pair, as in a file name that is not UTF-8, becomes its JSON escape."""
    return (json.dumps(value, indent=2, ensure_ascii=False) + "\n").encode("utf-8", "backslashreplace")


def sign(payload: bytes, signer: Signer) -> bytes:
    signature = {"keyid": signer.verifier.keyid, "sig": base64.b64encode(signer.sign(_to_sign(payload))).decode()}
    encoded = base64.b64encode(payload).decode()
    return json_bytes({"payloadType": PAYLOAD_TYPE, "payload": encoded, "signatures": [signature]})


def open_envelope(envelope: bytes, trusted: Iterable[Verifier], *predicate_types: str) -> Opened:
    """Checks the signature, then the type, then parses those same bytes. Says nothing of what they state."""
    payload, signatures = _parts(envelope)
    message = _to_sign(payload)
    key = next((key for key in trusted if any(key.accepts(message, signature) for signature in signatures)), None)
    if key is None:
        raise SealRejectedError(
            tr("no trusted key signed it"),
            fix=tr("Trusted are the keys of `--trust`, else those under `seal.trusted`, else this machine's own."),
        )
    statement = Statement.decode(payload)
    if statement.predicate_type not in predicate_types:
        found, wanted = statement.predicate_type, predicate_types[0]
        raise SealRejectedError(tr("it is a `{found}`, not a `{wanted}`", found=found, wanted=wanted))
    return Opened(statement, payload, key.keyid)


def peek(envelope: bytes) -> Statement:
    """What the envelope claims, unverified: only for filing it or for finding the key to verify it with."""
    return Statement.decode(_parts(envelope)[0])


def _to_sign(payload: bytes) -> bytes:
    return b"DSSEv1 %d %s %d %s" % (len(PAYLOAD_TYPE), PAYLOAD_TYPE.encode(), len(payload), payload)


def _parts(envelope: bytes) -> tuple[bytes, list[bytes]]:
    try:
        body = json.loads(envelope)
        if body["payloadType"] == PAYLOAD_TYPE:
            return _from_base64(body["payload"]), [_from_base64(signature["sig"]) for signature in body["signatures"]]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        pass
    raise SealRejectedError(tr("it is not a DSSE envelope of a statement"))


def _from_base64(text: str) -> bytes:
    """DSSE allows the standard and the URL-safe alphabet."""
    return base64.b64decode(text.replace("-", "+").replace("_", "/") + "=" * (-len(text) % 4), validate=True)
