"""Plays a random history of a small Hugo site through git and the command line, and asks the oracle at each step."""

import random
import re
import subprocess
from itertools import count
from unittest import mock

from support.release_oracle import Oracle, banned_in, pages_in
from support.repository import Repository

POLICY = """include = ["content/**"]
# Revision {revision}
[seal]
trusted = ["seal.pub"]
[text]
banned = {banned}
[[overrides]]
paths = ["content/kids/**"]
text.banned = {for_kids}
"""
DOSSIER = "points:\n  - id: a\n    quote: Membership is £{price} a year.\n"
MOST_PAGES = 7
STEPS_EACH = 25


class History:
    def __init__(self, folder, seed):
        self.random, self.oracle, self.faults, self.log = random.Random(seed), Oracle(), [], []
        self.folder, self.repo, self.numbers = folder, Repository(folder / "site"), count()
        self.branches, self.told, self.commits = {}, [], []
        self.had_dossier = {}
        self.repo.git("config", "maintenance.auto", "false")  # It would start a process after each commit.
        self.repo.run("keygen", folder / "keys")
        self.repo.write("seal.pub", (folder / "keys/seal.pub").read_bytes())
        self.repo.write("hugo.toml", 'baseURL = "https://example.org/"\n')
        self.repo.write("static/cover.png", b"first")
        self.repo.write("snippets/note.md", "A note.\n")
        self.repo.write("facts/prices.yml", DOSSIER.format(price=18))
        self.set_policy({"synergy"})
        self.pages = {}
        for edit in (self.add, self.add, self.add, *self.random.choices(self.edits(), k=5)):
            edit()
            self.pages = pages_in(self.repo.root)
        self.commit()
        self.random.choice([self.adopt, self.adopt, self.check_everything])()
        self.verify()

    def play(self):
        for _ in range(STEPS_EACH):
            self.step()

    def step(self):
        events = {self.push: 5, self.propose: 8, self.merge: 7, self.race: 2, self.revert: 1, self.change_policy: 2}
        events |= {self.pull: 1, self.loosen: 0.5, self.adopt: 1, self.check_everything: 1.5, self.hide_and_drop: 0.5}
        (event,) = self.random.choices(list(events), list(events.values()))
        self.log.append(event.__name__)
        event()
        if event != self.propose:
            self.verify()

    # What happens to the repository.

    def push(self, *edits):
        """Straight to the branch. Now and then no check runs."""
        before, base = self.head(), self.pages
        self.edit(*edits)
        if edits or self.random.random() < 0.8:
            self.seal("--base", before, base=base)
        self.note_dossiers()

    def propose(self, *edits):
        name, base = f"change-{next(self.numbers)}", self.pages
        self.repo.git("switch", "--quiet", "--create", name)
        self.edit(*edits)
        self.seal("--base", "main", base=base)
        self.branches[name] = set(self.oracle.good_twins)
        self.repo.git("switch", "--quiet", "main")
        self.pages = base
        return name

    def merge(self, name=None):
        """Whatever its verdict: an administrator can."""
        name = name or self.random.choice([*self.branches] or [self.propose()])
        self.oracle.good_twins &= self.branches.pop(name)
        self.attempt("merge", self.random.choice(["--squash", "--no-ff", "--ff"]), "--no-commit", name)

    def race(self):
        """Two branches from one commit, which tell the same story half of the time."""
        story = self.story() if self.random.random() < 0.5 else None
        tellers = [lambda: self.add(story), lambda: self.transcribe(story)]
        names = [self.propose(self.random.choice(tellers) if story else self.fix_a_typo) for _ in range(2)]
        self.told = [told for told in self.told if told != story]
        for name in names:
            self.merge(name)

    def hide_and_drop(self):
        if page := self.pick(lambda page: page.dossier and page.is_served):
            self.push(lambda: self.set_key(page, "draft", "draft: true"))
            self.push(self.file(page, ".dossier.yml").unlink)
            self.push(lambda: self.set_key(self.pages[page.path], "draft", None))

    def revert(self):
        is_merge = len(self.repo.git("log", "-1", "--format=%p").split()) > 1
        if len(self.commits) > 1 and self.head() != self.commits[0]:
            self.attempt("revert", "--no-commit", *["-m", "1"] * is_merge, "HEAD")

    def change_policy(self):
        self.set_policy({"synergy", *self.random.choice([[], ["leverage"]])})
        self.commit()

    def pull(self):
        """A laptop that is behind commits, pulls and pushes. The branch's last commits become a second parent."""
        self.repo.git("switch", "--quiet", "--force-create", "laptop", self.random.choice(self.commits[-8:]))
        self.repo.write(f"notes-{next(self.numbers)}.txt", "x")
        self.repo.commit()
        self.repo.git("merge", "--quiet", "--no-edit", "main")
        self.repo.git("switch", "--quiet", "--force-create", "main")
        # Git cannot tell a word that was allowed only there from one that a branch allowed itself.
        self.oracle.in_doubt |= {page.name for page in self.oracle.checked if page.faults({"leverage"})["leverage"]}

    def loosen(self):
        """A branch allows a word, seals everything, and puts the policy back."""
        policy = self.repo.read("content-audit.toml")
        self.repo.git("switch", "--quiet", "--force-create", "loose")
        self.set_policy({"nothing"})
        self.edit(lambda: self.append("Pure synergy."))
        self.seal("--all", banned=banned_in(self.repo.root) | {"leverage"})
        self.repo.write("content-audit.toml", policy)
        self.commit()
        self.repo.git("switch", "--quiet", "main")
        self.attempt("merge", "--no-ff", "--no-commit", "loose")

    def adopt(self):
        self.repo.run("adopt", "--key", self.folder / "keys/seal.key")
        self.oracle.adopted(self.pages)

    def check_everything(self):
        self.seal("--all")

    # What a writer does to the files.

    def edits(self):
        return [
            *[self.fix_a_typo] * 5,
            *[self.add, self.copy, self.add_debt, self.lengthen_post, self.flip_draft, self.change_dossier] * 2,
            *[self.rename, self.remove, self.mend, self.show_picture, self.swap_picture, self.include],
            *[self.edit_snippet, self.transcribe, self.link, self.name_context, self.change_price],
        ]

    def add(self, story=None):
        if len(self.pages) < MOST_PAGES or story:
            name = self.word()  # A number would make the pieces a series, whose episodes may share text.
            self.repo.write(f"content/blog/{name}.md", f"---\ntitle: {name}\n---\n\n{story or self.story()}\n")

    def copy(self):
        if self.told:
            self.add(self.told.pop(self.random.randrange(len(self.told))))

    def fix_a_typo(self):
        self.append(f"Thanks, {self.word()}.")

    def add_debt(self):
        self.append(self.random.choice(["Pure synergy.", "We leverage it.", "Have a beer."]))

    def mend(self):
        if page := self.pick(lambda page: "synergy" in page.text):
            self.repo.write(page.path, page.text.replace("synergy", "luck"))

    def lengthen_post(self):
        if page := self.pick(lambda page: "posts:" in page.text) or self.pick(lambda page: "audit:" not in page.text):
            post = "some words " * self.random.choice([10, 27, 40, 270])
            self.set_key(page, "audit", f"audit:\n  posts:\n    x: {post.strip()}")

    def flip_draft(self):
        if page := self.pick():
            mark = self.random.choice(["draft: true", "draft: true", "draft: yes"])
            self.set_key(page, "draft", None if "\ndraft: " in page.text else mark)

    def rename(self):
        if page := self.pick(lambda page: not self.is_named(page)):
            new = self.repo.root / f"content/{self.random.choice(['blog', 'blog', 'kids'])}/{self.word()}.md"
            new.parent.mkdir(exist_ok=True)
            for file in self.files(page):
                moved = file.rename(new.with_suffix("".join(file.suffixes)))
                if moved.name.endswith(".media.yml"):
                    moved.write_text(f"transcript: {new.stem}.srt\n")

    def remove(self):
        if len(self.pages) > 3 and (page := self.pick(lambda page: not self.is_named(page))):
            for file in self.files(page):
                file.unlink()

    def show_picture(self):
        if page := self.pick():
            self.set_key(page, "cover", "cover:\n  image: /cover.png")

    def swap_picture(self):
        self.repo.write("static/cover.png", self.word())

    def include(self):
        if page := self.pick(lambda page: not page.snippet):
            self.append('{{% readfile "/snippets/note.md" %}}', page)

    def edit_snippet(self):
        self.repo.write("snippets/note.md", self.random.choice([f"A note on {self.word()}.\n", "A note on synergy.\n"]))

    def transcribe(self, story=None):
        if page := self.pick(lambda page: page.transcript) or self.pick():
            self.file(page, ".srt").write_text(f"1\n00:00:00,000 --> 00:02:00,000\n{story or self.story()}\n")
            self.file(page, ".media.yml").write_text(f"transcript: {self.file(page, '.srt').name}\n")

    def change_dossier(self):
        if page := self.pick():
            file = self.file(page, ".dossier.yml")
            if page.dossier:
                file.unlink()
                return
            if self.random.random() < 0.5:
                file.symlink_to("../../facts/prices.yml")
            else:
                file.write_text(DOSSIER.format(price=18), encoding="utf-8")
            if "£" not in page.text:
                self.append("Membership is £18 a year.", page)

    def change_price(self):
        self.repo.write(
            "facts/prices.yml", DOSSIER.format(price=self.random.choice([18, 18, 25])) + f"# {self.word()}\n"
        )

    def link(self):
        if page := self.pick(lambda page: "/blog/" in page.path and not self.is_named(page)):
            (self.repo.root / "content/kids").mkdir(exist_ok=True)
            (self.repo.root / f"content/kids/l{next(self.numbers)}.md").symlink_to(f"../../{page.path}")

    def name_context(self):
        if (page := self.pick(lambda page: "audit:" not in page.text)) and (other := self.pick(page.__ne__)):
            self.set_key(page, "audit", f"audit:\n  context: [../../{other.path}]")

    # Asking the product.

    def seal(self, *flags, base=None, banned=None):
        with mock.patch("content_audit.reports.html.render", return_value=""):  # Slow, and no release reads it.
            run = self.repo.check(*flags, "--out", self.folder / "out", "--key", self.folder / "keys/seal.key")
        by_name = {page.name: page for page in (base or {}).values()}
        for page in self.pages.values():
            was = by_name.get(page.name)
            if was and page != was and page.is_served and page.dossier is None and self.had_dossier.get(page.name):
                self.oracle.in_doubt.add(page.name)
                if run.code != 2:
                    self.oracle.unapproved.add(page.name)
        if run.code != 2:
            for path in (path for path, piece in run.pieces.items() if piece["verdict"] == "pass"):
                self.oracle.passed(self.pages[path], self.pages, by_name, banned or banned_in(self.repo.root))

    def verify(self):
        self.note_dossiers()
        self.oracle.moved_on(self.pages)
        refused, banned = self.refused("--all"), banned_in(self.repo.root)
        found = [*self.oracle.wrongly_released(self.pages, refused, banned)]
        found += self.oracle.wrongly_refused(self.pages, refused)
        if self.commits and self.random.random() < 0.3:
            changed = {path: page for path, page in self.pages.items() if page != self.last_pages.get(path)}
            missed = self.oracle.wrongly_released(changed, self.refused("--base", self.commits[-1]), banned)
            found += [(f"{kind}, under --base", paths) for kind, paths in missed if (kind, paths) not in found]
        named = " ".join(page.text for page in self.pages.values())
        for kind, paths in found:
            kind = kind.replace("page", "context page") if f"{paths}]" in named else kind
            self.faults.append((kind, f"{paths}, at step {len(self.log)}"))
        self.commits.append(self.head())
        self.last_pages = self.pages

    def refused(self, *flags):
        pieces = self.repo.run("verify", *flags, "--format", "json").json["pieces"]
        return {one["path"]: one["state"] for one in pieces if one["state"] not in ("sealed", "adopted", "draft")}

    # Small helpers.

    def edit(self, *edits):
        for edit in edits or self.random.choices(self.edits(), k=self.random.choice([1, 1, 2])):
            self.log[-1] += f" {edit.__name__}"
            edit()
            self.pages = pages_in(self.repo.root)
        self.repo.commit()

    def head(self):
        return self.repo.read(".git/refs/heads/main").strip()

    def commit(self):
        self.repo.commit()
        self.pages = pages_in(self.repo.root)

    def attempt(self, *arguments):
        """A conflict is given up, and so is a merge that leaves a sidecar or a link with no piece."""
        done = subprocess.run(["git", *arguments], cwd=self.repo.root, capture_output=True)
        if done.returncode:
            self.repo.git("reset", "--quiet", "--hard")
        self.commit()

    def note_dossiers(self):
        self.had_dossier |= {
            page.name: bool(page.dossier) for page in self.pages.values() if "\ndraft: " not in page.text
        }

    def set_policy(self, banned):
        lists = {"banned": sorted(banned), "for_kids": sorted({*banned, "beer"})}
        self.repo.write("content-audit.toml", POLICY.format(revision=next(self.numbers), **lists))

    def set_key(self, page, key, lines):
        text = re.sub(rf"^{key}:.*\n(?: .*\n)*", "", page.text, flags=re.MULTILINE)
        self.repo.write(page.path, text.replace("\n---\n", f"\n{lines}\n---\n" if lines else "\n---\n", 1))

    def append(self, line, page=None):
        if page := page or self.pick():
            self.repo.write(page.path, f"{page.text}\n{line}\n")

    def pick(self, wanted=lambda page: True):
        return self.random.choice([page for page in self.pages.values() if not page.is_link and wanted(page)] or [None])

    def is_named(self, page):
        return any(
            page.path in other.text or (other.is_link and other.text == page.text) for other in self.pages.values()
        )

    def file(self, page, ending):
        return (self.repo.root / page.path).with_suffix(ending)

    def files(self, page):
        file = self.repo.root / page.path
        return sorted(file.parent.glob(f"{file.stem}.*"))

    def word(self):
        return "".join(self.random.choice("bcdfglmnprstv") + self.random.choice("aeiou") for _ in range(3))

    def story(self):
        """It is copied once at most: a third copy would make it a template."""
        sentences = (" ".join(self.word() for _ in range(12)).capitalize() + "." for _ in range(10))
        self.told.append(" ".join(sentences))
        return self.told[-1]
