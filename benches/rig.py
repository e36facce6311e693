"""A private Xvfb, real clicks and real pixels."""
import os
import queue
import subprocess
import threading
import time

from Xlib import X, display
from Xlib.ext import xtest

RED, GREEN, BLUE = 0xFF0000, 0x00FF00, 0x0000FF
SIZE = (1280, 800)


class Program:
    """A child process whose output lines can be waited for."""

    def __init__(self, argv, env):
        self.started = time.perf_counter()
        self.proc = subprocess.Popen(argv, env=env, text=True, stdin=subprocess.PIPE,
                                     stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.proc.stdout:
            self.lines.put(line.rstrip())

    def line(self, timeout=10):
        return self.lines.get(timeout=timeout)

    def drain(self):
        return [self.lines.get() for _ in range(self.lines.qsize())]

    def cpu_seconds(self):
        tasks = f"/proc/{self.proc.pid}/task"
        return sum(int(open(f"{tasks}/{t}/schedstat").read().split()[0])
                   for t in os.listdir(tasks)) / 1e9

    def rss_mb(self):
        with open(f"/proc/{self.proc.pid}/status") as status:
            return next(int(l.split()[1]) for l in status if l.startswith("VmRSS")) / 1024

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.proc.terminate()
        self.proc.wait()


class Rig:
    """BENCH_DISPLAY names the display to make, if :70 is taken."""

    def __init__(self):
        name = os.environ.get("BENCH_DISPLAY", ":70")
        self.env = dict(os.environ, DISPLAY=name, GRAPHWIN_HINTS="0")
        self.env.pop("WAYLAND_DISPLAY", None)
        self.server = subprocess.Popen(["Xvfb", name, "-screen", "0", "%dx%dx24" % SIZE,
                                        "-nolisten", "tcp", "-noreset"])
        time.sleep(0.8)
        if self.server.poll() is not None:
            raise RuntimeError(f"Xvfb did not start on {name}")
        self.x = display.Display(name)
        self.root = self.x.screen().root

    def start(self, argv, **env):
        return Program([str(a) for a in argv], {**self.env, **env})

    def pixel(self, x, y):
        data = self.root.get_image(x, y, 1, 1, X.ZPixmap, 0xFFFFFFFF).data
        if isinstance(data, str):  # python-xlib decodes replies that happen to be UTF-8
            data = data.encode()
        return int.from_bytes(data[:3], "little")

    def wait_pixel(self, x, y, colour, timeout=5):
        """The time at which the X server first showed colour at (x, y)."""
        deadline = time.perf_counter() + timeout
        while self.pixel(x, y) != colour:
            if time.perf_counter() > deadline:
                raise TimeoutError(f"no {colour:06x} at {x},{y}")
            time.sleep(0.0001)
        return time.perf_counter()

    def move(self, x, y):
        xtest.fake_input(self.x, X.MotionNotify, x=x, y=y)
        self.x.sync()

    def click(self):
        xtest.fake_input(self.x, X.ButtonPress, 1)
        xtest.fake_input(self.x, X.ButtonRelease, 1)
        self.x.sync()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.x.close()
        self.server.terminate()
        self.server.wait()
