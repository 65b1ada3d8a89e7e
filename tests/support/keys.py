from pathlib import Path
from typing import NamedTuple

from content_audit.seal.keys import generate


class Pair(NamedTuple):
    private: Path
    public: Path


def key_pair(repo, name="seal"):
    """The private half stays outside the repository; the public half is written to `keys/NAME.pub`."""
    pair = Pair(*generate(repo.root.parent / "keys", name))
    repo.write(f"keys/{name}.pub", pair.public.read_bytes())
    return pair
