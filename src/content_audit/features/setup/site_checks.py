"""`doctor` on the site: what its generator publishes, and whether the gate covers it."""

from collections import Counter
from collections.abc import Iterator

from content_audit.core.config.root import CONFIG_NAME
from content_audit.core.messages import tr
from content_audit.engine.selection import every_piece
from content_audit.engine.workspace import Workspace
from content_audit.features.setup.diagnosis import Diagnosis, some
from content_audit.formats.document import FrontMatter
from content_audit.repo.paths import NAMED_MARKDOWN_SUFFIXES, beside, glob_matcher
from content_audit.reports.labels import pieces_count
from content_audit.site.addresses import language_of
from content_audit.site.found_site import published_by, sites_in
from content_audit.site.links.checker import LinkChecker

_OTHER_FORMATS = (".adoc", ".asciidoc", ".rst", ".org", ".ipynb", ".textile", ".html")


def content(workspace: Workspace) -> Iterator[Diagnosis]:
    site, config = workspace.site, workspace.policy.config
    if not site.tree.exists(CONFIG_NAME):
        absent = tr("there is no {config_file}, so the defaults apply", config_file=CONFIG_NAME)
        yield Diagnosis("warning", absent, tr("Run `content-audit init`."))
    pieces = every_piece(workspace)
    covers = tr("the gate covers {pieces}", pieces=pieces_count(len(pieces)))
    yield Diagnosis("ok", covers) if pieces else Diagnosis("warning", covers, tr("Write one, or correct `include`."))
    excluded = glob_matcher(config.exclude)

    def is_left_out(path: str) -> bool:
        return not (excluded(path) or site.policy.includes(path) or path in site.policy.named_files)

    for generator in sites_in(site.generators, site.tree):
        published = published_by(generator, site.generators, site.tree)
        if left_out := list(filter(is_left_out, published)):
            # Another site of the repository may have been left out on purpose.
            is_covered = not generator.folder or any(map(site.policy.includes, published))
            yield Diagnosis(
                "failed" if is_covered else "warning",
                tr(
                    "{generator} publishes what `include` leaves out: {left_out}",
                    generator=generator.name,
                    left_out=some(left_out),
                ),
                tr("Widen `include`, or list them under `exclude`."),
            )
    included = glob_matcher(config.include or ("_posts",))
    unread = sorted(path for path in site.tree.paths() if included(path) and is_left_out(path))
    sources = (path for path in unread if path.endswith(NAMED_MARKDOWN_SUFFIXES))
    if unnamed := [path for path in sources if not site.tree.exists(beside(path, ".md"))]:
        yield Diagnosis(
            "warning",
            tr("not checked until `include` names their extension: {unnamed}", unnamed=some(unnamed)),
            tr(
                "Add a glob such as `**/*.{suffix}`, or list them under `exclude`.",
                suffix=unnamed[0].rpartition(".")[2],
            ),
        )
    if others := [path for path in unread if path.lower().endswith(_OTHER_FORMATS)]:
        yield Diagnosis(
            "warning",
            tr("only Markdown is checked, so not {others}", others=some(others)),
            tr("Convert them, or list them under `exclude`."),
        )


def generators(workspace: Workspace) -> Iterator[Diagnosis]:
    """What slugs, links and drafts rest on, so that a wrong guess can be seen."""
    site = workspace.site
    links = LinkChecker(site)
    for generator, count in Counter(map(site.generator_of, site.published)).most_common():
        pieces = sorted(path for path in site.published if site.generator_of(path) is generator)
        sample = pieces[len(pieces) // 2 :][:10]
        if not generator.name:
            unknown = tr(
                "no site generator was recognised for {pieces}, so their addresses are unknown",
                pieces=pieces_count(count),
            )
            yield Diagnosis("skipped", unknown, tr("Their links are checked by the names of files."))
        elif found := next(((path, url) for path in sample if (url := links.pages.url_of(path))), None):
            url = generator.base + found[1]
            yield Diagnosis(
                "ok", tr("{generator} serves {path} at {url}", generator=generator.name, path=found[0], url=url)
            )
        elif generator.problem:
            unread = tr("no address is known: {problem}", problem=generator.folder + str(generator.problem))
            yield Diagnosis("warning", unread, generator.problem.fix)
        else:
            unknown = tr("the site's own code tells {generator} where each piece is served", generator=generator.name)
            yield Diagnosis("skipped", unknown, tr("Their links are checked by the names of files."))
        languages = Counter(filter(None, (language_of(path, FrontMatter()) for path in pieces)))
        if len(languages) > 1:
            named = some([code for code, _ in languages.most_common()])
            yield Diagnosis("ok", tr("translations are not compared with one another: {languages}", languages=named))
        if len(versions := sorted({copy[1] for path in pieces if (copy := generator.version_of(path))})) > 1:
            yield Diagnosis("ok", tr("versions are not compared with one another: {versions}", versions=some(versions)))
        if prefixes := links.served_elsewhere(generator):
            learned = tr("links to these are left to another server: {prefixes}", prefixes=some(prefixes))
            yield Diagnosis("ok", learned)


def drafts(workspace: Workspace) -> Iterator[Diagnosis]:
    """A draft needs no seal, which is safe only where the site leaves it out."""
    site = workspace.site
    marked = {path: head.meta for path in sorted(site.published) if (head := site.head(path)) and head.meta.draft}
    fates = {path: site.generator_of(path).withholds(path, meta) for path, meta in marked.items()}
    if shown := [path for path, is_withheld in fates.items() if is_withheld is False]:
        yield Diagnosis(
            "warning",
            tr(
                "{generator} publishes these drafts all the same: {found}",
                generator=site.generator_of(shown[0]).name or tr("the site"),
                found=some(shown),
            ),
            tr("Mark them as that generator expects, or keep them off the default branch."),
        )
    if unsure := [path for path, is_withheld in fates.items() if is_withheld is None]:
        yield Diagnosis(
            "warning",
            tr("only the site's own code knows whether it publishes these drafts: {found}", found=some(unsure)),
            tr("Say so with `withholds_drafts = true` or `false` under [site]."),
        )
