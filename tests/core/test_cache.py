import json
import random

from content_audit.core import cache as module
from content_audit.core.cache import Cache
from content_audit.core.storage import cache_folder
from support.posts import post
from support.stories import BREAD, HUERTO, piece


def files_in(folder):
    return sorted(file for file in folder.rglob("*") if file.is_file())


def test_a_value_with_any_bit_changed_is_a_miss(tmp_path):
    cache = Cache(tmp_path / "values")
    cache.put("kind", "key", {"año": [1, True]})
    assert cache.get("kind", "key") == {"año": [1, True]}
    (file,) = files_in(cache.folder)
    intact = file.read_bytes()
    for bit in range(8 * len(intact)):
        file.write_bytes((int.from_bytes(intact) ^ 1 << bit).to_bytes(len(intact)))
        assert cache.get("kind", "key") is None


def test_a_value_of_another_key_or_version_is_a_miss(tmp_path, monkeypatch):
    cache = Cache(tmp_path / "values")
    cache.put("kind", "key", 1)
    (file,) = files_in(cache.folder)
    file.with_name("key2").write_bytes(file.read_bytes())
    assert cache.get("kind", "key2") is None
    monkeypatch.setattr(module, "__version__", "another")
    assert cache.get("kind", "key") is None


def test_one_changed_byte_in_any_cache_file_changes_no_answer(repo):
    repo.configure('[duplicates]\nalso = ["news.jsonl"]\nstrong = ["rye", "flour", "winter"]\n')
    repo.write("news.jsonl", json.dumps({"id": 1, "text": HUERTO}))
    repo.write("content/bread.md", piece(BREAD, "Rye flour in winter"))
    # One bit turns this name into the next, and a context file is not compared.
    repo.write("content/bread2.md", post("context"))
    repo.write("content/bread3.md", piece(BREAD + HUERTO, "Both"))
    repo.write("content/note.md", post("note", front="audit:\n  context: [bread2.md]\n"))
    repo.commit()
    repo.write("content/new.md", piece(BREAD + HUERTO, "Winter rye flour"))

    def answer():
        return repo.run("duplicates", "content/new.md", "--format", "json").json

    expected, rng = answer(), random.Random(1)
    assert "content/bread3.md" in json.dumps(expected)
    intact = {file: file.read_bytes() for file in files_in(cache_folder())}
    kinds = {file.relative_to(cache_folder()).parts[0] for file in intact}
    assert kinds >= {"named-files", "duplicates", "channels", "keywords"}
    for file, data in intact.items():
        places = rng.sample(range(len(data)), min(len(data), 10))
        if b"bread2.md" in data:
            places.append(data.index(b"bread2.md") + len("bread"))
        for at in places:
            file.write_bytes(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])
            assert answer() == expected, (file, at)
        file.write_bytes(data)
