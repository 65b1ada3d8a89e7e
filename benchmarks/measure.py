"""The CPU and memory of `content-audit measure`, beside a bare decode and PySceneDetect. Linux only.

    pip install scenedetect-headless
    python benchmarks/measure.py [VIDEO] [--runs 3]

Without VIDEO it draws a show of 150 s at 720p and 25 frames a second, with grain and stereo sound.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

from shows import random_show

SCENES = """
import json, sys
from scenedetect import ContentDetector, detect
scenes = detect(sys.argv[1], ContentDetector(), start_in_scene=True)
print(json.dumps([start.seconds for start, _ in scenes] + [scenes[-1][1].seconds]))
"""


def cost(command, folder):
    """CPU seconds with its children's, the largest process in MiB, and the output. Nothing is cached."""
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryFile() as output:
        environment = {**os.environ, "CONTENT_AUDIT_CACHE": cache}
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        if status:
            sys.exit(f"failed: {command}")
        output.seek(0)
        return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output.read()


def drawn(folder):
    show, small, video = random_show(101, "gestures"), folder / "small.mp4", folder / "show.mp4"
    show.write(small, height=360, rate=12.5, sound=None, crf=14, preset="ultrafast")
    command = ["ffmpeg", "-v", "error", "-i", small, "-f", "lavfi", "-i", "anoisesrc=c=pink:r=48000", "-shortest"]
    command += ["-vf", "scale=1280:720,fps=25,noise=c0s=5:c0f=t", "-ac", "2", "-preset", "veryfast", "-b:v", "2500k"]
    subprocess.run([*command, video], check=True)
    print(f"true gap: {show.gap:.1f} s")
    return video


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("video", type=Path, nargs="?")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--python", default=sys.executable, help="the interpreter that has PySceneDetect")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        video = (arguments.video or drawn(folder)).resolve()
        (folder / "show.md").write_text("A show.\n", encoding="utf-8")
        (folder / "show.media.yml").write_text(f"video: {json.dumps(str(video))}\n", encoding="utf-8")
        tools = {
            "bare decode": (["ffmpeg", "-nostdin", "-i", video, "-f", "null", "-"], lambda output: "-"),
            "content-audit": (
                [shutil.which("content-audit"), "measure", "show.md", "--no-record", "--format", "json"],
                lambda output: json.loads(output)["hueco_visual_max_s"],
            ),
            "PySceneDetect": (
                [arguments.python, "-c", SCENES, video],
                lambda output: round(max(b - a for a, b in pairwise(json.loads(output))), 1),
            ),
        }
        # In turns, and the best of each: a busy machine only ever adds time.
        rounds = [[cost(command, folder) for command, _ in tools.values()] for _ in range(arguments.runs)]
    best = [min(runs) for runs in zip(*rounds, strict=True)]
    for (name, (_, gap)), (cpu, memory, output) in zip(tools.items(), best, strict=True):
        print(f"{name:14} {cpu:6.1f} CPU s  {cpu / best[0][0]:4.2f}x  {memory:4.0f} MiB  gap {gap(output)}")


if __name__ == "__main__":
    main()
