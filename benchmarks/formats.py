"""Kinds of video other than the two-camera show: dull ones that keep moving, and lively ones that hardly move."""

import math
import random
from itertools import pairwise

from PIL import Image, ImageDraw, ImageEnhance
from shows import cameras_of, studio

W, H, DURATION = studio.W, studio.H, 150


def random_format(seed, name, clips=()):
    rng = random.Random(f"{seed} {name}")
    return FORMATS[name](rng, cameras_of(rng, clips, gestures=True))


def _dull(draw, graphics=()):
    return studio.Show(DURATION, [draw], graphics=list(graphics))


def _cover(rng):
    image = studio.scenery(rng.randrange(10**6))
    ImageDraw.Draw(image).text((40, 30), studio.phrase(rng, 3).title(), "white", studio.font(36), stroke_width=1)
    return image


def audiogram(rng, _):
    cover, ink = _cover(rng), studio.colour(rng, 200, 255)

    def draw(t):
        image, beat = cover.copy(), random.Random(t)
        loudness = 2 if t % 11 > 9 else 60
        for x in range(120, 520, 10):
            height = 2 + beat.random() * loudness
            ImageDraw.Draw(image).rectangle((x, 220 - height, x + 6, 220 + height), ink)
        return image

    return _dull(draw)


def captioned_still(rng, _):
    cover = _cover(rng)
    return _dull(
        lambda t: cover.copy(), studio.captions(rng.random(), DURATION, rng.choice(("outline", "box", "words")))
    )


def timer(rng, cameras):
    """A running clock and a progress bar, over a still or a camera."""
    cover, size = _cover(rng), rng.choice((20, 32, 48))
    behind, place = rng.choice((lambda t: cover.copy(), cameras[0])), rng.choice(((500, 90), (20, 90), (500, 280)))

    def draw(t):
        pen = ImageDraw.Draw(image := behind(t))
        pen.text(
            place, f"{int(t) // 60}:{int(t) % 60:02}", "white", studio.font(size), stroke_width=2, stroke_fill="black"
        )
        pen.rectangle((0, H - 10, W * t / DURATION, H), "red")
        return image

    return _dull(draw)


def slow_zoom(rng, _):
    cover, end = _cover(rng), rng.uniform(0.08, 0.2)

    def draw(t):
        x, y = (side * end * t / DURATION for side in (W, H))
        return cover.resize((W, H), Image.Resampling.BILINEAR, (x, y, W - x, H - y))

    return _dull(draw)


def jump_cuts(rng, cameras):
    """One camera, with the pauses cut out."""
    cuts = sorted(rng.uniform(0, DURATION) for _ in range(35))
    return _dull(lambda t: cameras[0](t + 7.3 * sum(cut <= t for cut in cuts)))


def exposure(rng, cameras):
    """A webcam that keeps correcting its exposure."""
    levels = [rng.choice((0.7, 0.85, 1, 1.2, 1.35)) for _ in range(DURATION)]
    return _dull(lambda t: ImageEnhance.Brightness(cameras[0](t)).enhance(levels[int(t // 17)]))


def ticker(rng, cameras):
    words = studio.phrase(rng, 9) + "   "

    def draw(t):
        pen = ImageDraw.Draw(image := cameras[0](t))
        pen.rectangle((0, H - 34, W, H), "navy")
        pen.text((-(t * 70 % pen.textlength(words, studio.font(22))), H - 30), words * 4, "white", studio.font(22))
        return image

    return _dull(draw)


def call(rng, cameras):
    """Two people side by side, with a frame around the one who speaks."""
    turns = sorted(rng.uniform(0, DURATION) for _ in range(14))

    def draw(t):
        pen = ImageDraw.Draw(image := Image.new("RGB", (W, H), (25, 25, 25)))
        for seat, camera in enumerate(cameras):
            x = 6 + 318 * seat
            image.paste(camera(t).resize((310, 176)), (x, 92))
            pen.text((x + 6, 248), studio.WORDS[seat].title(), "white", studio.font(14))
            if sum(turn <= t for turn in turns) % 2 == seat:
                pen.rectangle((x - 2, 90, x + 312, 270), outline="lime", width=3)
        return image

    return _dull(draw)


def _slide(template, text):
    rng, image = random.Random(text), studio.card(template, text).convert("RGB")
    ink = "white" if sum(image.getpixel((5, H - 5))) < 380 else "black"
    for line in range(rng.randint(1, 3)):
        ImageDraw.Draw(image).text((70, 215 + 30 * line), studio.phrase(rng, 4), ink, studio.font(20))
    return image


def _with_face(image, camera, t):
    image.paste(camera(t).resize((160, 90)), (W - 170, H - 100))
    return image


def pointer(rng, _):
    """One slide, and a mouse that wanders over it and rests."""
    slide = _slide(rng.random(), rng.random())
    rests = [(rng.uniform(20, W - 40), rng.uniform(20, H - 40)) for _ in range(DURATION)]

    def draw(t):
        (x, y), image = rests[int(t // 6)], slide.copy()
        ImageDraw.Draw(image).ellipse((x - 11, y - 11, x + 11, y + 11), "gold")
        ImageDraw.Draw(image).polygon([(x, y), (x, y + 15), (x + 10, y + 11)], "white", "black")
        return image

    return _dull(draw)


def one_slide(rng, cameras):
    slide = _slide(rng.random(), rng.random())
    return _dull(lambda t: _with_face(slide.copy(), cameras[0], t))


def loop(rng, _):
    """A clip that plays over and over, with a card after its first round."""
    clip, period = studio.b_roll(rng.randrange(10**6)), rng.uniform(4, 9)
    card = studio.Graphic(10, 14, studio.card(rng.random(), rng.random()))
    return _dull(lambda t: clip(4 + 4 * math.sin(t * math.tau / period)).convert("RGB"), [card])


def lecture(rng, cameras):
    """Slides that each stay for over half a minute, under the speaker's face."""
    template, starts = rng.random(), [0, rng.uniform(35, 45), rng.uniform(105, 115)]
    slides = [_slide(template, rng.random()) for _ in starts]
    changes = [studio.Graphic(start, start, None) for start in starts[1:]]
    return _dull(lambda t: _with_face(slides[sum(at <= t for at in starts) - 1].copy(), cameras[0], t), changes)


def _growing(rng, cameras, add):
    """The screen gains something during three spells of work, beside a face or without one."""
    spells = [(start, start + 12) for start in (rng.uniform(5, 12), rng.uniform(40, 48), rng.uniform(115, 125))]
    face = rng.random() < 0.6

    def draw(t):
        image = add(sum(min(max(t - start, 0), end - start) for start, end in spells))
        return _with_face(image, cameras[0], t) if face else image

    moments = [studio.Graphic(at, at, None) for start, _ in spells for at in (start + n for n in range(13))]
    return _dull(draw, moments)


def typing(rng, cameras):
    code, look = studio.code(rng.random()), rng.random()
    return _growing(rng, cameras, lambda seconds: studio.editor(look, code[: int(seconds * 6)]))


def scrolling(rng, cameras):
    """A long file, of which a second's scrolling brings more every three seconds."""
    look = rng.random()
    files = [studio.editor(look, studio.code(rng.random()) + "\n" + studio.code(rng.random())) for _ in range(6)]

    def add(seconds):
        steps, within = divmod(seconds, 3)
        top, image = int(130 * (steps + min(1, within))), files[0].copy()
        for n, file in enumerate(files):
            image.paste(file.crop((95, 15, W, H)), (95, n * (H - 15) - top))
        return image

    return _growing(rng, cameras, add)


def tabs(rng, cameras):
    """An editor beside a face. It shows three files, and goes back to the first in the longest stretch."""
    look, starts = rng.random(), [0, rng.uniform(25, 40), rng.uniform(65, 85), rng.uniform(110, 125)]
    files = [studio.editor(look, studio.code(rng.random())) for _ in range(3)]
    shown = [files[0], files[1], files[0], files[2]]
    changes = [studio.Graphic(start, start, None) for start in starts[1::2]]
    return _dull(lambda t: _with_face(shown[sum(at <= t for at in starts) - 1].copy(), cameras[0], t), changes)


def whiteboard(rng, cameras):
    strokes = [
        (30 + n % 120 * 3.6 + rng.uniform(-6, 6), 50 + n // 120 * 70 + rng.uniform(-14, 14), n % 20) for n in range(360)
    ]

    def add(seconds):
        image, drawn = Image.new("RGB", (W, H), "white"), strokes[: int(seconds * 10)]
        for (*start, _), (*end, place) in pairwise(drawn):
            if place > 2:
                ImageDraw.Draw(image).line((*start, *end), "navy", 2)
        return image

    return _growing(rng, cameras, add)


DULL = (audiogram, captioned_still, timer, slow_zoom, jump_cuts, exposure, ticker, call, pointer, one_slide, loop)
FORMATS = {make.__name__: make for make in (*DULL, lecture, typing, scrolling, tabs, whiteboard)}
