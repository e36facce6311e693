"""Times a student's term from a fresh clone of HEAD, beside a bare build: term.py.

It needs git and du. All that it builds is in target/bench/term, and crates are downloaded first.
"""

import os
import shutil
import subprocess
import time
from pathlib import Path

LIBRARY = Path(__file__).resolve().parent.parent
TOP = LIBRARY / "target/bench/term"
BARE_CRATES = "winit@0.30 softbuffer@0.4 tiny-skia@0.11 fontdue@0.9 rand@0.10"
INSTALL = "cargo install --debug --locked --path ."
PLAY = "GRAPHWIN_SCRIPT=../../script.txt cargo run"
STEPS = {
    "the bare build": "cd bare && cargo build",
    "the README's `cargo run`": "cd clone && cargo run -- --help",
    "installing after that": f"cd clone && {INSTALL} && rm -r target",
    "installing from a fresh clone": f"cd clone && {INSTALL}",
    "a first project, made and run": f"graphwin new 1/game && cd 1/game && {PLAY}",
    "a first `grade`, of that project": "graphwin grade rubric.txt 1 --out marks",
    "a later project": f"graphwin new 2/game && cd 2/game && {PLAY}",
    "a run after an edit": f"cd 2/game && echo 'fn _more() {{}}' >> src/main.rs && {PLAY}",
    "a partner's copy": "mkdir -p 3/game && cd 1/game && cp -R Cargo.* src ../../3/game"
    " && cd ../../3/game && graphwin run --script ../../script.txt",
}


def shell(command: str) -> str:
    """Gives what it prints."""
    settings = {
        "CARGO_HOME": str(TOP / "cargo"),
        "GRAPHWIN_DATA_DIR": str(TOP / "data"),
        "PATH": f"{TOP / 'cargo/bin'}{os.pathsep}{os.environ['PATH']}",
    }
    env = os.environ | settings
    done = subprocess.run(
        command, shell=True, cwd=TOP, env=env, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        raise SystemExit(f"{command} failed:\n{done.stderr}")
    return done.stdout


def megabytes() -> int:
    return int(shell("du -sm .").split()[0])


def main() -> None:
    shutil.rmtree(TOP, ignore_errors=True)
    TOP.mkdir(parents=True)
    (TOP / "script.txt").write_text('expect "Click to move the ball"\n')
    (TOP / "rubric.txt").write_text('test "Opens" 1 point\nexpect windows 1\nend\n')
    shell(f"git clone '{LIBRARY}' clone && cd clone && cargo fetch --locked")
    shell(f"cargo new --vcs none bare && cd bare && cargo add {BARE_CRATES} && cargo fetch")

    print("| Step | Seconds | Times the bare build | Disk added, MB |\n|---|---|---|---|")
    times: list[float] = []
    for name, command in STEPS.items():
        before, began = megabytes(), time.perf_counter()
        shell(command)
        times.append(time.perf_counter() - began)
        figures = f"{times[-1]:.1f} | {times[-1] / times[0]:.2f} | {megabytes() - before}"
        print(f"| {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
