"""Each show holds what fools a simpler detector. Times are whole seconds, so the answers are exact."""

import tracemalloc

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageEnhance

from content_audit.gates.media.decode.footage import measure
from content_audit.gates.media.decode.programs import Video
from content_audit.gates.media.novelty.detector import Detector
from content_audit.gates.media.novelty.sample import Sample
from support import studio
from support.programs import need
from support.studio import Camera, Graphic, Show

CUTS = [(0, 0, 1), (4, 1, 1), (9, 0, 1), (15, 1, 1), (21, 0, 1), (27, 1, 1), (34, 0, 1)]


def detected(show, tmp_path):
    need("ffmpeg")
    file = show.write(tmp_path / "show.mp4", sound=None, preset="ultrafast")
    visuals = measure(Video("show.mp4", file), None, lambda done, total: None).picture.new_visuals
    return [(visual.start_s, visual.end_s) for visual in visuals]


def assert_found(show, tmp_path):
    visuals = detected(show, tmp_path)
    assert len(visuals) == len(show.new_visuals), visuals
    assert np.abs(np.subtract(visuals, show.new_visuals)).max() <= 1, visuals


def podcast(*extra, gestures=False, entry="cut", **options):
    """A name, that name again on the other camera, and another name on the same template as the camera cuts."""
    first, second = studio.lower_third(2, 1), studio.lower_third(2, 5)
    names = [
        Graphic(6, 11, first, True, entry),
        Graphic(22, 26, first, False, entry),
        Graphic(34, 38, second, True, entry),
    ]
    return Show(40, [Camera(1, gestures), Camera(2, gestures)], CUTS, [*names, *extra], **options)


SHOWS = {
    "gestures": lambda: podcast(gestures=True),
    "drift": lambda: podcast(drift=2.5),
    "fades": lambda: podcast(entry="fade"),
    "subtitles": lambda: podcast(*studio.captions(1, 40)),
    "boxed subtitles": lambda: podcast(*studio.captions(2, 40, "box")),
    "word by word": lambda: podcast(*studio.captions(3, 40, "words")),
}


@pytest.mark.parametrize("trait", SHOWS)
def test_only_a_new_name_is_news_despite(trait, tmp_path):
    assert_found(SHOWS[trait](), tmp_path)


def test_cards_clips_and_insets_last_while_they_show_and_count_once(tmp_path):
    pictures = [studio.card(1, 1), studio.b_roll(7), studio.card(1, 2), studio.photo(1, 3), studio.inset_clip(2, 4)]
    graphics = [Graphic(3 + 6 * n, 6 + 6 * n, picture) for n, picture in enumerate(pictures)]
    repeats = [Graphic(33 + 4 * n, 35 + 4 * n, picture, new=False) for n, picture in enumerate(pictures[:2])]
    assert_found(Show(42, [Camera(3)], graphics=graphics + repeats), tmp_path)


def test_a_punch_in_a_flash_and_black_are_not_news(tmp_path):
    flat = [Image.new("RGBA", (studio.W, studio.H), colour) for colour in ("white", "black")]
    graphics = [Graphic(14, 14.5, flat[0], new=False), Graphic(17, 20, flat[1], new=False)]
    assert_found(Show(24, [Camera(4)], [(0, 0, 1), (6, 0, 1.15), (11, 0, 1)], graphics), tmp_path)


def test_each_line_that_a_slide_gains_is_news(tmp_path):
    def slide(t):
        image = Image.new("RGB", (studio.W, studio.H), "white")
        for line in range(int(t // 10) + 1):
            ImageDraw.Draw(image).text((50, 40 + 60 * line), " ".join(studio.WORDS[line::4]), "black", studio.font(18))
        return image

    assert detected(Show(30, [slide]), tmp_path) == [(0, 0), (10, 10), (20, 30)]


def cover(*lines):
    image = studio.scenery(1)
    for text, place in lines:
        ImageDraw.Draw(image).text(place, text, "white", studio.font(32), stroke_width=2, stroke_fill="black")
    return image


def pointed_at(t):
    image, (x, y) = studio.card(1, 1).convert("RGB"), (60 + t // 3 * 70, 300 - t // 3 * 35)
    ImageDraw.Draw(image).ellipse((x, y, x + 22, y + 22), "gold")
    return image


def widening_box():
    texts = ["clamp varnish\ndovetail bring workshop", "oak glue sand\nbench plane open today"] * 3
    texts += [
        "clamp clamp varnish oak\nplane clamp oak measure dovetail measure grain",
        "chisel twice\nopen bring glue",
    ]
    return [Graphic(1 + 2 * n, 3 + 2 * n, studio.caption(text, "box"), new=False) for n, text in enumerate(texts)]


DULL = {
    "a caption's box that widens": lambda: Show(18, [lambda t: cover()], graphics=widening_box()),
    "a mouse pointer": lambda: Show(14, [pointed_at]),
    "a running clock": lambda: Show(16, [lambda t: cover((f"{int(t + 590) // 60}:{int(t + 590) % 60:02}", (20, 90)))]),
    "captions over a still": lambda: Show(40, [lambda t: cover()], graphics=studio.captions(5, 40, "words")),
    "changes of exposure": lambda: Show(
        18, [lambda t: ImageEnhance.Brightness(Camera(1)(t)).enhance((1, 0.7, 1.3)[int(t // 6)])]
    ),
}


@pytest.mark.parametrize("motion", DULL)
def test_one_picture_stays_one_despite(motion, tmp_path):
    assert detected(DULL[motion](), tmp_path) == [(0, 0)]


def test_shelves_that_drifted_while_the_other_camera_was_on_are_no_plate(tmp_path):
    cameras = [Camera(0.03220650097794975), Camera(0.1410910833598198)]
    assert_found(Show(24, cameras, [(0, 0, 1), (5, 1, 1), (12, 0, 1), (20, 1, 1)], drift=2.5), tmp_path)


def screen(t, text):
    image = studio.editor(1, text)
    image.paste(Camera(1)(t).resize((160, 90)), (470, 260))
    return image


def test_typing_is_news_for_as_long_as_it_goes_on(tmp_path):
    code = studio.code(1)
    _, *moments = detected(Show(24, [lambda t: screen(t, code[: int(10 * min(t, 14))])]), tmp_path)
    assert len(moments) >= 2
    assert 9 <= moments[-1][1] <= 16


def test_another_file_on_a_shared_screen_is_news_and_going_back_to_one_is_not(tmp_path):
    files = [studio.code(seed) for seed in (1, 2, 1, 3)]
    visuals = detected(Show(20, [lambda t: screen(t, files[int(t // 5)])]), tmp_path)
    assert [start // 5 for start, _ in visuals] == [0, 1, 3]


def test_one_long_take_that_keeps_moving_on_keeps_being_news(tmp_path):
    street = Image.new("RGB", (4 * studio.W, studio.H))
    for n in range(4):
        street.paste(studio.scenery(n), (n * studio.W, 0))
    visuals = detected(Show(30, [lambda t: street.crop((t * 60, 0, t * 60 + studio.W, studio.H))]), tmp_path)
    assert sum(end - start for start, end in visuals) >= 16


def test_memory_does_not_grow_with_length():
    noise, sample, detector, held = np.random.default_rng(0), None, None, []
    tracemalloc.start()
    for index in range(240):
        if index % 3 == 0:
            frame = noise.integers(16, 235, (3, 9, 16), np.int16).repeat(10, 1).repeat(10, 2)
        sample = Sample(frame, sample)
        detector = detector or Detector(sample)
        detector.add(sample)
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert max(held[180:]) - max(held[:120]) < 5 * frame.nbytes
