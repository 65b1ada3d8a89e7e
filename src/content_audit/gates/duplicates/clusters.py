"""Groups an archive's pieces that repeat one another."""

from collections.abc import Sequence
from typing import NamedTuple

from content_audit.gates.duplicates.details import MatchEntry


class ClusterLink(NamedTuple):
    path: str
    match: MatchEntry

    @property
    def rank(self) -> tuple[bool, float, str, str]:
        return self.match["state"] != "DUPLICATE", -self.match["strength"], self.path, self.match["path"]


class Cluster(NamedTuple):
    paths: list[str]
    links: list[ClusterLink]
    """The strongest ones that hold it together: one fewer than it has pieces."""

    @property
    def state(self) -> str:
        return self.links[0].match["state"]


def clusters_of(links: Sequence[ClusterLink]) -> list[Cluster]:
    """Strongest first."""
    homes: dict[str, Cluster] = {}
    for link in sorted(links, key=lambda link: link.rank):
        ends = (homes.setdefault(path, Cluster([path], [])) for path in (link.path, link.match["path"]))
        small, large = sorted(ends, key=lambda cluster: len(cluster.paths))
        if small is not large:
            large.paths.extend(small.paths)
            large.links.extend([*small.links, link])
            homes.update(dict.fromkeys(small.paths, large))
    distinct = (cluster for path, cluster in homes.items() if path == cluster.paths[0] and cluster.links)
    ordered = [Cluster(sorted(c.paths), sorted(c.links, key=lambda link: link.rank)) for c in distinct]
    return sorted(ordered, key=lambda cluster: cluster.links[0].rank)
