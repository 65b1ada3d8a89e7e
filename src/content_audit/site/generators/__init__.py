"""One model of the site's generator: where it serves a piece, what it withholds, its languages and its versions.

`Site.generator_of` gives a piece's `Generator`. Everything is read from a tree, and no code of the site's is run.
"""

from content_audit.site.generators.base import Generator
from content_audit.site.generators.recognition import Generators

__all__ = ["Generator", "Generators"]
