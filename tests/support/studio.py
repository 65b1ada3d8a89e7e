"""Draws videos whose new visuals are known, for the tests and for benchmarks/novelty.py."""

import math
import random
import subprocess
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

W, H = 640, 360
WORDS = ["bench", "clamp", "chisel", "grain", "oak", "glue", "dovetail", "plane"]
WORDS += ["sand", "varnish", "measure", "twice", "workshop", "open", "today", "bring"]


@cache
def font(size):
    return ImageFont.load_default(size)


def phrase(rng, words):
    return " ".join(rng.choices(WORDS, k=words))


def colour(rng, low=0, high=255):
    return tuple(rng.randint(low, high) for _ in range(3))


def scenery(seed, size=(W, H)):
    """Something like a photograph: soft patches of colour under a few hard shapes."""
    rng = random.Random(seed)
    patches = np.random.default_rng(seed).integers(20, 235, (5, 8, 3), np.uint8)
    image = Image.fromarray(patches).resize(size, Image.Resampling.BICUBIC)
    pen = ImageDraw.Draw(image)
    for _ in range(25):
        x, y = rng.random() * size[0], rng.random() * size[1]
        pen.regular_polygon(
            (x, y, rng.uniform(0.02, 0.12) * size[1]), rng.randint(3, 9), rng.randint(0, 90), colour(rng)
        )
    return image


class Camera:
    """A person in front of shelves, who sways, gestures, and holds each gesture for a while."""

    def __init__(self, seed, gestures=False):
        rng = random.Random(seed)
        self.room = Image.new("RGB", (W, H), colour(rng, 50, 210))
        pen = ImageDraw.Draw(self.room)
        for _ in range(rng.randint(3, 6)):
            x, y = rng.randint(-40, W - 100), rng.randint(50, H - 10)
            pen.rectangle((x, y, x + 180, y + 5), colour(rng, 20, 120))
            for book in range(x + 5, x + rng.randint(60, 170), 12):
                pen.rectangle((book, y - rng.randint(22, 44), book + 10, y), colour(rng, 30, 220))
        self.x, self.shirt, self.phase = rng.randint(200, 440), colour(rng, 20, 230), rng.random() * 9
        self.poses = [(rng.uniform(-190, 190), rng.uniform(130, 340)) if gestures else (60, 420) for _ in range(97)]

    def __call__(self, t):
        image = self.room.copy()
        pen, t = ImageDraw.Draw(image), t + self.phase
        x, y = self.x + 16 * math.sin(t * 0.9) + 25 * math.sin(t * 0.13), 130 + 5 * math.sin(t * 1.7)
        pen.rounded_rectangle((x - 95, y + 65, x + 95, H + 90), 60, self.shirt)
        pen.ellipse((x - 42, y - 58, x + 42, y + 62), (205, 160, 130))
        pen.chord((x - 45, y - 66, x + 45, y + 10), 180, 360, (55, 40, 30))
        for dx in (-17, 17):
            pen.ellipse((x + dx - 5, y - 12, x + dx + 5, y - 4), (40, 30, 30))
        pen.ellipse((x - 14, y + 28, x + 14, y + 36 + 5 * math.sin(t * 11)), (110, 50, 50))
        step, along = divmod(t, 4.3)
        poses = (np.array(self.poses[int(step + ahead) % len(self.poses)]) for ahead in (0, 1))
        hand_x, hand_y = next(poses) * max(0, 1 - along) + next(poses) * min(1, along) + (self.x, 0)
        pen.line((x, y + 150, hand_x, hand_y), self.shirt, 30)
        pen.ellipse((hand_x - 22, hand_y - 26, hand_x + 22, hand_y + 26), (205, 160, 130))
        return image


def layer():
    image = Image.new("RGBA", (W, H))
    return image, ImageDraw.Draw(image)


def lower_third(template, text):
    style, rng = random.Random(template), random.Random(text)
    image, pen = layer()
    x, y, dark = style.choice((20, 36, 330)), style.choice((236, 262, 290)), style.random() < 0.7
    plate, ink = (colour(style, 0, 90), "white") if dark else (colour(style, 215, 255), (20, 20, 20))
    pen.rectangle((x, y, x + style.randint(220, 290), y + 52), (*plate, style.choice((255, 255, 215))))
    pen.rectangle((x, y, x + 5, y + 52), colour(style, 100, 255))
    pen.text((x + 14, y + 3), phrase(rng, 2).title(), ink, font(24), stroke_width=style.choice((0, 0.5)))
    pen.text((x + 14, y + 32), phrase(rng, 3), ink, font(14))
    return image


def card(template, text):
    style, rng = random.Random(template), random.Random(text)
    dark = style.random() < 0.6
    image = Image.new("RGBA", (W, H), colour(style, 10, 110) if dark else colour(style, 225, 255))
    pen, ink = ImageDraw.Draw(image), "white" if dark else (25, 25, 25)
    pen.rectangle((0, 0, W, style.randint(0, 40)), colour(style))
    pen.text((70, 110), phrase(rng, 3).title(), ink, font(style.choice((30, 40))))
    pen.text((70, 180), phrase(rng, 5), ink, font(20))
    return image


def headline(template, text):
    """Large words with no plate behind them."""
    style, rng = random.Random(template), random.Random(text)
    image, pen = layer()
    place = (style.choice((30, 300)), style.choice((24, 70)))
    pen.text(place, phrase(rng, 2).upper(), (255, 225, 60), font(34), stroke_width=2, stroke_fill="black")
    return image


def photo(template, text):
    image, _ = layer()
    image.paste(scenery(text, (220, 140)), (random.Random(template).choice((24, 396)), 30))
    return image


def b_roll(text):
    wide = scenery(text, (2 * W, H)).convert("RGBA")
    return lambda t: wide.crop((int(t * 45) % W, 0, int(t * 45) % W + W, H))


def inset_clip(template, text):
    clip, place = b_roll(text), (random.Random(template).choice((24, 376)), 30)

    def draw(t):
        image, _ = layer()
        image.paste(clip(t * 2).resize((240, 136)), place)
        return image

    return draw


def code(text):
    rng = random.Random(text)
    return "\n".join(" " * rng.choice((0, 4, 8)) + phrase(rng, rng.randint(2, 7)) for _ in range(rng.randint(12, 20)))


def editor(template, text):
    """A screen recording, whose letters are far smaller than a sample can resolve."""
    style = random.Random(template)
    page, ink = style.choice((((30, 30, 36), (170, 200, 220)), ((250, 250, 250), (40, 40, 90))))
    image = Image.new("RGB", (2 * W, 2 * H), page)
    pen, size = ImageDraw.Draw(image), style.choice((13, 16, 22))
    pen.rectangle((0, 0, 180, 2 * H), colour(style, 50, 90))
    pen.multiline_text((14, 30), "\n".join(WORDS), "white", font(14))
    pen.multiline_text((208, 40), text, ink, font(size), spacing=size // 2)
    return image.reduce(2)


@dataclass
class Graphic:
    start: float
    end: float
    picture: object
    """An RGBA image, or a function from the seconds since its start to one."""
    new: bool = True
    entry: str = "cut"

    def over(self, frame, t):
        picture = self.picture(t - self.start) if callable(self.picture) else self.picture
        shown = 1 if self.entry == "cut" else min(1, (t - self.start + 0.2) / 0.7, (self.end - t) / 0.7)
        mask = picture.getchannel("A")
        if self.entry == "fade" and shown < 1:
            mask = mask.point(lambda alpha: alpha * shown)
        frame.paste(picture, (int((shown - 1) * W / 2) if self.entry == "slide" else 0, 0), mask)


def captions(seed, duration, style="outline"):
    """`outline` and `box` are subtitles; `words` are the one or two large words at a time of a short."""
    rng, t, found = random.Random(seed), 0.4, []
    while t < duration:
        length = rng.choice((0.4, 0.5, 0.7, 1.8)) if style == "words" else rng.uniform(1.4, 4.2)
        lines = [phrase(rng, rng.randint(3, 7)) for _ in range(rng.choice((1, 1, 1, 2)))]
        text = phrase(rng, rng.randint(1, 2)).upper() if style == "words" else "\n".join(lines)
        found.append(Graphic(t, t + length, caption(text, style), new=False))
        t += length + (rng.choice((0.2, 1, 3)) if rng.random() < 0.2 else 0)
    return found


def caption(text, style):
    def draw(_):
        image, pen = layer()
        place, size = ((W / 2, 215), 38) if style == "words" else ((W / 2, H - 14), 20)
        if style == "box":
            left, top, right, bottom = pen.multiline_textbbox(place, text, font(size), "md", align="center")
            pen.rectangle((left - 6, top - 5, right + 6, bottom + 4), (0, 0, 0, 205))
        outline = {} if style == "box" else {"stroke_width": 2, "stroke_fill": "black"}
        pen.multiline_text(place, text, "white", font(size), "md", align="center", **outline)
        return image

    return draw


@dataclass
class Show:
    duration: float
    cameras: list
    cuts: list = field(default_factory=lambda: [(0, 0, 1)])
    """The second, the camera and its zoom."""
    graphics: list = field(default_factory=list)
    drift: float = 0
    """Pixels a second."""
    shake: float = 0

    def frame(self, t):
        _, camera, zoom = self.cuts[bisect_right(self.cuts, t, key=lambda cut: cut[0]) - 1]
        image = self.cameras[camera](t)
        if self.drift or self.shake or zoom != 1:
            zoom *= 1.25 if self.drift or self.shake else 1
            spare_x, spare_y = (W - W / zoom) / 2, (H - H / zoom) / 2
            x = (
                spare_x + 52 * math.sin(t * self.drift / 52 - 1) + self.shake * math.sin(t * 2.9)
                if self.drift
                else spare_x
            )
            y = spare_y + 20 * math.sin(t * self.drift / 70) + self.shake * math.sin(t * 2.3)
            image = image.resize((W, H), Image.Resampling.BILINEAR, (x, y, x + W / zoom, y + H / zoom))
        for graphic in self.graphics:
            if graphic.start <= t < graphic.end:
                graphic.over(image, t)
        return image

    @property
    def new_visuals(self):
        firsts = {camera: second for second, camera, _ in reversed(self.cuts)}
        graphics = [(graphic.start, graphic.end) for graphic in self.graphics if graphic.new]
        return sorted([(second, second) for second in firsts.values()] + graphics)

    @property
    def gap(self):
        covered = longest = 0
        for start, end in [*self.new_visuals, (self.duration, self.duration)]:
            longest, covered = max(longest, start - covered), max(covered, end)
        return longest

    def write(self, path, height=180, rate=2, sound="sine=330,volume=3", crf=23, grain=0, preset="veryfast"):
        command = ["ffmpeg", "-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "rgb24", "-s", f"{W}x{H}"]
        command += ["-r", str(rate), "-i", "-", *(["-f", "lavfi", "-i", f"{sound},aresample=16000"] if sound else [])]
        command += ["-vf", f"scale=-2:{height},format=yuv420p" + (f",noise=c0s={grain}:c0f=t" if grain else "")]
        command += ["-t", str(self.duration), "-preset", preset, "-crf", str(crf), "-threads", "1"]
        with subprocess.Popen([*command, "-movflags", "+faststart", f"file:{path}"], stdin=subprocess.PIPE) as encoder:
            for index in range(round(self.duration * rate)):
                encoder.stdin.write(self.frame(index / rate).tobytes())
        assert encoder.returncode == 0
        return path
