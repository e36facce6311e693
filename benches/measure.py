"""graphics.py beside graphwin on one Xvfb with no window manager: measure.py TWIN [WORD ...].

TWIN is the Rust port of scenarios.py; WORDs pick rows. run.py says what it needs.
Prints a Markdown table of median (min-max). Subjects take turns within each round.
"""
import queue
import random
import statistics
import sys
import time
from pathlib import Path

from rig import BLUE, RED, Rig

HERE = Path(__file__).resolve().parent
LIMIT_S = 25


def settle(rig, program):
    program.line()
    rig.wait_pixel(100, 100, RED)
    rig.move(100, 100)
    time.sleep(0.3)


def first_pixel(rig, program):
    return (rig.wait_pixel(100, 100, RED) - program.started) * 1e3


def latency(rig, program):
    settle(rig, program)
    samples = []
    for colour in [BLUE, RED] * 5:
        time.sleep(random.uniform(0.02, 0.12))  # random phase against a 100 ms poll
        start = time.perf_counter()
        rig.click()
        samples.append((rig.wait_pixel(100, 100, colour) - start) * 1e3)
    return samples


def burst(rig, program):
    settle(rig, program)
    start = time.perf_counter()
    for i in range(100):
        time.sleep(max(0, start + i * 0.005 - time.perf_counter()))
        rig.click()
    time.sleep(1.3)
    return sum(line.startswith("click") for line in program.drain())


def cpu(rig, program):
    settle(rig, program)
    before, start = program.cpu_seconds(), time.perf_counter()
    time.sleep(1.5)
    return 100 * (program.cpu_seconds() - before) / (time.perf_counter() - start)


def rss(rig, program):
    settle(rig, program)
    return program.rss_mb()


def printed(_rig, program):
    return float(program.line(LIMIT_S))


ROWS = [
    ("start to first pixel, ms", first_pixel, "toggle", 9),
    ("click to pixel, ms", latency, "toggle", 3),
    ("clicks kept of 100, getMouse", burst, "toggle", 3),
    ("clicks kept of 100, checkMouse + 10 ms sleep", burst, "poll 10", 3),
    ("CPU % in getMouse", cpu, "toggle", 3),
    ("CPU % two-window poll, 10 ms sleep", cpu, "poll 10", 3),
    ("CPU % two-window poll, no sleep", cpu, "poll 0", 3),
    ("RSS two windows, MB", rss, "poll 10", 3),
    ("1,000 rects autoflush on, ms", printed, "rects 1000 on", 5),
    ("1,000 rects autoflush off, ms", printed, "rects 1000 off", 5),
    ("10,000 rects autoflush on, ms", printed, "rects 10000 on", 3),
    ("10,000 rects autoflush off, ms", printed, "rects 10000 off", 5),
    ("1 circle among 1,000, frames/s", printed, "move1 1000", 3),
    ("1,000 circles, frames/s", printed, "moveall 1000", 3),
    ("250,000 plot autoflush off, ms", printed, "plot 250000 off", 3),
    ("250,000 setPixel autoflush off, ms", printed, "setpixel 250000 off", 3),
]


def number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def summary(values):
    if values is None:
        return f"over {LIMIT_S} s (stopped, 1 run)"
    return f"{number(statistics.median(values))} ({number(min(values))}-{number(max(values))})"


def main(twin, words):
    subjects = {"graphics.py": [sys.executable, HERE / "scenarios.py"], "graphwin": [twin]}
    print("| measure | runs |", " | ".join(subjects), "|\n|---|---|" + "---|" * len(subjects))
    with Rig() as rig:
        for label, measure, scenario, rounds in ROWS:
            if words and not any(word in label for word in words):
                continue
            results = {name: [] for name in subjects}
            for _ in range(rounds):
                for name, argv in subjects.items():
                    if results[name] is None:
                        continue
                    rig.wait_pixel(100, 100, 0)
                    with rig.start(argv + scenario.split()) as program:
                        try:
                            value = measure(rig, program)
                            results[name] += value if isinstance(value, list) else [value]
                        except queue.Empty:
                            results[name] = None
            print(f"| {label} | {rounds} |", " | ".join(map(summary, results.values())), "|",
                  flush=True)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
