"""Random two-camera shows, each with one trait that makes novelty hard to tell."""

import random
import subprocess
import sys
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from support import studio

TRAITS = ("plain", "gestures", "captions", "boxed", "words", "drift", "handheld", "punch-in", "animated", "all")
RATE = 4


class Footage:
    """A real clip as a camera. It plays forwards and backwards for as long as the show lasts."""

    def __init__(self, path):
        size = f"{studio.W}:{studio.H}"
        fit = f"fps=10,scale={size}:force_original_aspect_ratio=increase,crop={size}:(iw-ow)/2:(ih-oh)/3"
        command = ["ffmpeg", "-v", "error", "-i", f"file:{path}", "-t", "40", "-vf", fit, "-pix_fmt", "rgb24"]
        self.data = subprocess.run([*command, "-f", "rawvideo", "-"], check=True, capture_output=True).stdout

    def __call__(self, t):
        size = studio.W * studio.H * 3
        last = len(self.data) // size - 1
        index = last - abs(int(t * 10) % (2 * last) - last)
        return Image.frombytes("RGB", (studio.W, studio.H), self.data[index * size : (index + 1) * size])


def cameras_of(rng, clips, gestures):
    if clips:
        return [Footage(clip) for clip in rng.sample(clips, 2)]
    return [studio.Camera(rng.random(), gestures) for _ in range(2)]


def random_show(seed, trait, clips=()):
    rng, duration = random.Random(f"{seed} {trait}"), 150
    cameras = cameras_of(rng, clips, gestures=trait in ("gestures", "all"))
    cuts, t = [], 0
    while t < duration:
        zoom = rng.choice((1, 1, 1.15)) if trait == "punch-in" and len(cuts) > 1 else 1
        cuts.append((t, len(cuts) % 2, zoom))
        t += rng.uniform(3, 10)
    graphics = _graphics(rng, duration, [cut[0] for cut in cuts], animated=trait in ("animated", "all"))
    if style := {"captions": "outline", "boxed": "box", "words": "words", "all": "outline"}.get(trait):
        graphics += studio.captions(rng.random(), duration, style)
    drift = rng.uniform(0.4, 2.5) if trait in ("drift", "handheld", "all") else 0
    return studio.Show(duration, cameras, cuts, graphics, drift, shake=4 * (trait == "handheld"))


def _graphics(rng, duration, cuts, animated):
    """Templates are reused, and a graphic is repeated in the middle of the longest stretch."""
    makers = {
        "third": studio.lower_third,
        "card": studio.card,
        "headline": studio.headline,
        "photo": studio.photo,
        "clip": studio.inset_clip,
        "b-roll": lambda _, text: studio.b_roll(text),
    }
    template, long_after, found, t = rng.randrange(10**6), rng.randint(2, 3), [], rng.uniform(11, 14)
    while t < duration - 7:
        kind = rng.choices(list(makers), (6, 4, 1, 1, 1, 1))[0]
        start = min(cuts, key=lambda cut: abs(cut - t)) if rng.random() < 0.25 else t
        start = start if not found or start > found[-1].end + 1 else t
        entry = rng.choice(("fade", "slide" if kind == "third" else "fade")) if animated else "cut"
        picture = makers[kind](template, rng.randrange(10**6))
        found.append(studio.Graphic(start, min(duration, start + rng.uniform(3.5, 6)), picture, entry=entry))
        t = found[-1].end + rng.uniform(4, 12)
        if len(found) == long_after:
            again, middle = rng.choice(found), found[-1].end + rng.uniform(20, 30)
            t = found[-1].end + rng.uniform(50, 80)
            found.append(studio.Graphic(middle, middle + 3.5, again.picture, new=False, entry=again.entry))
    return found


def encode(show, path, seed):
    rng = random.Random(seed)
    height, preset = rng.choice((180, 240, 360)), rng.choice(("ultrafast", "veryfast"))
    return show.write(path, height, RATE, sound=None, crf=rng.randint(19, 27), grain=rng.choice((0, 4)), preset=preset)
