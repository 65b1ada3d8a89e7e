import io

import pytest
from PIL import Image, ImageDraw, ImageEnhance

from support import studio
from support.episodes import episode, found, judged, pointer, rules, status


def artwork(seed=1, headline="OAK BENCH"):
    image = studio.scenery(seed)
    ImageDraw.Draw(image).text((30, 40), headline, "white", studio.font(84), stroke_width=5, stroke_fill="black")
    return image


def saved(image, kind="JPEG", **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def with_thumbnail(repo, data, options=""):
    episode(repo, "thumbnail: ep.jpg\n", profile="articulo", options=options)
    repo.write("content/ep.jpg", data)


def publish(repo, name, image, front=""):
    repo.write(f"content/{name}.md", f"---\ntitle: {name}\n{front}---\n\nAbout {name}.\n")
    repo.write(f"content/{name}.media.yml", f"thumbnail: {name}.png\n")
    repo.write(f"content/{name}.png", saved(image, "PNG", compress_level=1))


@pytest.mark.parametrize(
    ("size", "kind", "expected"),
    [
        ((1280, 720), "JPEG", set()),
        ((640, 360), "WEBP", {"thumbnail-format"}),
        ((640, 360), "AVIF", {"thumbnail-format"}),
        ((320, 180), "PNG", {"thumbnail-size"}),
        ((800, 800), "JPEG", {"thumbnail-aspect"}),
        ((1280, 720), "BMP", {"thumbnail-format", "thumbnail-weight"}),
    ],
)
def test_format_size_shape_and_weight(repo, size, kind, expected):
    with_thumbnail(repo, saved(Image.new("RGB", size, "teal"), kind))
    piece = judged(repo)
    assert (rules(piece), status(piece)) == (expected, "pass")


def test_a_file_that_is_no_whole_picture_blocks(repo):
    for data in (b"", b"<html>Not found</html>", saved(artwork(), "PNG")[:3000]):
        with_thumbnail(repo, data)
        assert [each["severity"] for each in found(judged(repo), "thumbnail-unreadable")] == ["block"]


def test_an_absent_thumbnail_or_its_pointer_is_partial(repo):
    with_thumbnail(repo, pointer(b"picture"))
    assert status(judged(repo)) == "partial"
    (repo.root / "content/ep.jpg").unlink()
    assert status(judged(repo)) == "partial"


@pytest.mark.parametrize(
    ("edit", "copy"),
    [
        (lambda image: image.resize((1280, 720)), True),
        (lambda image: ImageEnhance.Brightness(image).enhance(0.85), True),
        (lambda image: image.crop((16, 9, 624, 351)), True),
        (lambda image: artwork(headline="PINE STOOL"), False),
        (lambda image: artwork(seed=2), False),
    ],
)
def test_a_near_copy_of_a_published_thumbnail(repo, edit, copy):
    publish(repo, "first", artwork())
    repo.commit()
    with_thumbnail(repo, saved(edit(artwork()), quality=40))
    related = [each["related"][0]["path"] for each in found(judged(repo), "thumbnail-copy")]
    assert related == ["content/first.png"] * copy


def test_its_own_its_originals_a_drafts_and_an_untracked_one_are_no_copies(repo):
    publish(repo, "original", artwork())
    publish(repo, "sketch", artwork(), "draft: true\n")
    with_thumbnail(repo, saved(artwork()), "  translation_of: original\n")
    repo.commit()
    publish(repo, "untracked", artwork())
    assert rules(judged(repo)) == set()


def test_a_commit_opens_few_pictures_and_says_so_until_all_are_known(repo):
    for seed in range(2, 8):
        publish(repo, f"old{seed}", artwork(seed))
    repo.commit()
    with_thumbnail(repo, saved(artwork()))
    repo.git("add", "-A")
    assert [status(judged(repo, "--staged")) for _ in range(2)] == ["partial", "pass"]


def test_a_published_pointer_is_not_passed_as_compared(repo):
    publish(repo, "first", artwork())
    repo.write("content/first.png", pointer(b"picture"))
    repo.commit()
    with_thumbnail(repo, saved(artwork()))
    assert [status(judged(repo)) for _ in range(2)] == ["partial", "partial"]


def test_a_picture_of_sixteen_bits_is_not_taken_for_a_white_one(repo):
    grey = artwork().convert("L")
    publish(repo, "old", grey)
    repo.commit()
    with_thumbnail(repo, saved(grey.convert("I").point(lambda level: level * 257).convert("I;16"), "PNG"))
    assert rules(judged(repo)) == {"thumbnail-copy"}
