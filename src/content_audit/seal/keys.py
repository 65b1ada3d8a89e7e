"""Keys: Ed25519 pairs in PEM, and the HMAC key that one machine makes for itself."""

import hashlib
import hmac
import os
from pathlib import Path
from typing import NamedTuple, Protocol

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.storage import create_atomically, state_folder
from content_audit.text.decoding import decode

KEY_VARIABLE = "CONTENT_AUDIT_KEY"
_LOCAL_KEY_BYTES = 32


class Verifier(Protocol):
    @property
    def keyid(self) -> str: ...

    def accepts(self, message: bytes, signature: bytes) -> bool: ...


class Signer(Protocol):
    @property
    def verifier(self) -> Verifier: ...

    def sign(self, message: bytes) -> bytes: ...


class PublicKey:
    def __init__(self, pem: bytes, origin: str) -> None:
        from cryptography.hazmat.primitives import serialization
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

        try:
            key = serialization.load_pem_public_key(_plain(pem))
        except Exception:  # The library raises several unrelated types for a key that it cannot use.
            key = None
        if not isinstance(key, Ed25519PublicKey):
            raise _bad_key(origin, tr("public"), "seal.pub")
        self._key = key
        as_info = serialization.PublicFormat.SubjectPublicKeyInfo
        self.pem = key.public_bytes(serialization.Encoding.PEM, as_info)
        self.keyid = hashlib.sha256(key.public_bytes(serialization.Encoding.DER, as_info)).hexdigest()

    def __reduce__(self) -> tuple[object, ...]:
        return PublicKey, (self.pem, self.keyid)

    def accepts(self, message: bytes, signature: bytes) -> bool:
        from cryptography.exceptions import InvalidSignature

        try:
            self._key.verify(signature, message)
        except InvalidSignature:
            return False
        return True


class PrivateKey:
    def __init__(self, pem: bytes, origin: str) -> None:
        from cryptography.hazmat.primitives import serialization
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

        try:
            key = serialization.load_pem_private_key(_plain(pem), password=None)
        except Exception:  # As above; and its message must not carry a part of the key to a log.
            key = None
        if not isinstance(key, Ed25519PrivateKey):
            raise _bad_key(origin, tr("private"), "seal.key")
        self._key, self._made_from = key, (pem, origin)
        public = key.public_key().public_bytes(
            serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
        )
        self.verifier = PublicKey(public, origin)

    def __reduce__(self) -> tuple[object, ...]:
        """For the worker processes of a large run."""
        return PrivateKey, self._made_from

    def sign(self, message: bytes) -> bytes:
        return self._key.sign(message)


class LocalKey(NamedTuple):
    """Proves only that this user, on this machine, made the seal."""

    secret: bytes

    @property
    def keyid(self) -> str:
        return "local:" + self.sign(b"keyid").hex()[:32]

    @property
    def verifier(self) -> "LocalKey":
        return self

    def sign(self, message: bytes) -> bytes:
        return hmac.digest(self.secret, message, "sha256")

    def accepts(self, message: bytes, signature: bytes) -> bool:
        return hmac.compare_digest(self.sign(message), signature)

    def __repr__(self) -> str:
        return f"LocalKey({self.keyid})"


def existing_local_key() -> LocalKey | None:
    file = state_folder() / "local.key"
    if not file.exists():
        return None
    secret = file.read_bytes()
    if len(secret) != _LOCAL_KEY_BYTES:
        raise AuditError(
            tr("the local key is damaged"), fix=tr("Restore it, or delete it and seal again."), path=str(file)
        )
    return LocalKey(secret)


def local_key() -> LocalKey:
    while not (key := existing_local_key()):
        create_atomically(state_folder() / "local.key", os.urandom(_LOCAL_KEY_BYTES), private=True)
    return key


def given_key(file: Path | None) -> PrivateKey | None:
    """The key of `--key`, or else of the variable. An empty variable is a fork's missing secret."""
    if file:
        return PrivateKey(read_key_file(file), str(file))
    pem = os.environ.get(KEY_VARIABLE, "").strip()
    return PrivateKey(pem.encode(errors="replace"), KEY_VARIABLE) if pem else None


def choose_signer(file: Path | None, unsigned: bool = False) -> Signer | None:
    return None if unsigned else given_key(file) or local_key()


def read_key_file(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        # Someone who pastes the key where its path belongs must not find it in a log.
        name = "--key" if "-----" in str(file) else str(file)
        raise AuditError(
            tr("the key cannot be read: {cause}", cause=error.strerror),
            fix=tr("Give a key file from `content-audit keygen`."),
            path=name,
        ) from None


def generate(folder: Path, name: str = "seal") -> tuple[Path, Path]:
    """Writes a new pair, and never over an old one: seals made with it would be lost."""
    from cryptography.hazmat.primitives import serialization
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    private, public = folder / f"{name}.key", folder / f"{name}.pub"
    pem = Ed25519PrivateKey.generate().private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    if public.exists() or not create_atomically(private, pem, private=True):
        raise AuditError(
            tr("there is already a key here"),
            fix=tr("Choose another folder or `--name`."),
            path=str(public if public.exists() else private),
        )
    create_atomically(public, PrivateKey(pem, str(private)).verifier.pem)
    return private, public


def _plain(pem: bytes) -> bytes:
    """PowerShell saves UTF-16, and some secret stores keep line breaks as `\\n`."""
    return decode("", pem).text.replace("\\n", "\n").encode()


def _bad_key(origin: str, kind: str, example: str) -> AuditError:
    return AuditError(
        tr("this is not an Ed25519 {kind} key in PEM", kind=kind),
        fix=tr("Use the whole `{example}` that `content-audit keygen` wrote, with no passphrase.", example=example),
        path=origin,
    )
