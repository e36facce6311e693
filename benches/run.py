"""Repeats docs/performance.md: run.py [SECTION ...], of animations, beside, growth and games.

It needs Debian's xvfb and python3-tk, and from PyPI graphics.py, pygame-ce, pillow and python-xlib.
The benchmarks are built as a student's crate would be, in target/bench.
"""
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

import animate
import measure
from rig import Rig

LIBRARY = Path(__file__).resolve().parent.parent
FAST_PROFILE = (LIBRARY / "data/project/profile.toml").read_text()
BUILDS = {"release": ("", "release"), "graphwin new": (FAST_PROFILE, "debug"), "cargo new": ("", "debug")}
SECTIONS = ["animations", "beside", "growth", "games"]
GROWTH = {
    "release": ["corner 1000", "corner 100000", "rects 10000 on", "rects 100000 on", "undraw 10000 on",
                "undraw 100000 on", "plot 250000 on", "plot 10000000 on", "emptypoll 200000"],
    "graphwin new": ["photo", "clones 300"],
    "cargo new": ["moveall 200", "first", "chinese", "longline 100000"],
}


def crate(build):
    return LIBRARY / "target/bench" / build.replace(" ", "-")


def program(build, name):
    return crate(build) / "target" / BUILDS[build][1] / name


def compile_crate(build):
    folder, (profile, kind) = crate(build), BUILDS[build]
    shutil.copytree(LIBRARY / "benches", folder / "src", dirs_exist_ok=True)
    shutil.copy(LIBRARY / "Cargo.lock", folder)
    bins = "".join(f'[[bin]]\nname = "{name}"\npath = "src/{name}.rs"\n' for name in ["animations", "workloads"])
    (folder / "Cargo.toml").write_text(
        f'[workspace]\n[package]\nname = "bench"\nedition = "2024"\n{bins}[dependencies]\n'
        f'graphwin = {{ path = "../../..", default-features = false }}\n{profile}')
    subprocess.run(["cargo", "build", "--quiet", "--target-dir", "target",
                    *["--release"] * (kind == "release")], cwd=folder, check=True)


def animations():
    animate.main([f"{build}={program(build, 'animations')}" for build in BUILDS])


def beside():
    measure.main(program("release", "workloads"), [])


def pillow_ms():
    start = time.perf_counter()
    Image.open("photo.jpg").load()
    return (time.perf_counter() - start) * 1e3


def growth():
    print("| build | words | what it prints |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, Rig() as rig:
        os.chdir(folder)
        layers = [Image.effect_noise((500, 375), 60).resize((4000, 3000), Image.BICUBIC) for _ in "RGB"]
        Image.merge("RGB", layers).save("photo.jpg", quality=90)
        print(f"| Pillow | photo | {measure.summary([pillow_ms() for _ in range(3)])} |")
        for build, rows in GROWTH.items():
            for words in rows:
                argv = [program(build, "workloads"), *words.split()]
                runs = [map(float, subprocess.check_output(argv, env=rig.env).split()) for _ in range(3)]
                print(f"| {build} | {words} |", ", ".join(map(measure.summary, zip(*runs))), "|", flush=True)


def games():
    subprocess.run(["cargo", "bench", "--bench", "games"], cwd=LIBRARY, check=True)


def main(sections):
    if not set(sections) <= set(SECTIONS):
        sys.exit(__doc__)
    for build in BUILDS:
        compile_crate(build)
    for section in sections:
        globals()[section]()
        os.chdir(LIBRARY)
        print(flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or SECTIONS)
