"""The animations beside graphics.py and pygame, on one Xvfb: animate.py LABEL=PROGRAM ... [NAME ...].

Each PROGRAM is a build of animations.rs as the main.rs of an outside crate; NAMEs pick rows.
run.py says what it needs.
Prints a Markdown table of median frames a second. Subjects take turns within each of five rounds.
"""
import os
import statistics
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from rig import Rig

PEERS = Path(__file__).resolve().with_name("animations.py")
NAMES = ["circles", "sprites", "scroll", "stars", "ripples", "wave", "labels", "cells"]
NOT_IN_GRAPHICS_PY = ["spinning", "translucent", "specks", "zoom", "sparks", "embers", "beams", "tiles", "credits"]


def write_pictures():
    sprite = Image.new("RGBA", (192, 192))
    ImageDraw.Draw(sprite).ellipse((4, 4, 188, 188), "orange", "black", 8)
    sprite.resize((48, 48), Image.LANCZOS).save("sprite.png")
    Image.effect_mandelbrot((1000, 600), (-2, -1, 1, 1), 40).convert("RGB").save("backdrop.png")
    Image.effect_noise((32, 32), 40).convert("RGB").save("tile.png")


def print_row(name, subjects, figures, form):
    cells = [format(figures[subject], form) if subject in figures else "" for subject in subjects]
    print(f"| {name} |", " | ".join(cells), "|", flush=True)


def main(words):
    builds = dict(word.split("=", 1) for word in words if "=" in word)
    names = [word for word in words if "=" not in word]
    subjects = {"graphics.py": [sys.executable, PEERS, "tk"], "pygame": [sys.executable, PEERS, "pygame"],
                **{label: [Path(program).resolve()] for label, program in builds.items()}}
    print("| frames/s |", " | ".join(subjects), "|\n|---|" + "---|" * len(subjects))
    with tempfile.TemporaryDirectory() as folder, Rig() as rig:
        os.chdir(folder)
        write_pictures()
        rows = {}
        for name in names or NAMES + NOT_IN_GRAPHICS_PY:
            rates = {subject: [] for subject in subjects}
            for _ in range(5):
                for subject, argv in subjects.items():
                    if subject == "graphics.py" and name in NOT_IN_GRAPHICS_PY:
                        continue
                    with rig.start([*argv, name]) as program:
                        rates[subject].append(float(program.line(60)))
            rows[name] = {subject: statistics.median(r) for subject, r in rates.items() if r}
            print_row(name, subjects, rows[name], ",.0f")
        for label, chosen in [("the first eight", NAMES), ("all", rows)]:
            if set(chosen) <= set(rows):
                means = {subject: statistics.geometric_mean(rows[n][subject] / rows[n]["pygame"] for n in chosen)
                         for subject in subjects if all(subject in rows[n] for n in chosen)}
                print_row(f"times pygame, {label}", subjects, means, ".2f")


if __name__ == "__main__":
    main(sys.argv[1:])
