"""The `[network]` table."""

from content_audit.core.frozen import frozen
from content_audit.core.messages import tr


@frozen
class NetworkConfig:
    private: tuple[str, ...] = ()
    """Hosts on a private or loopback address that may be fetched, spelled as in their URLs."""

    def __post_init__(self) -> None:
        for host in self.private:
            if not host.strip() or host.count(":") == 1 or any(sign in host for sign in "/*@ "):
                raise ValueError(tr("`{host}` is not a host: write it with no scheme, port or path", host=host))
