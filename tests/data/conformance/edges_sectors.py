"""Draws edges_sectors.png with Tk's canvas: xvfb-run python3 edges_sectors.py (needs ImageMagick)."""

import subprocess
import tkinter

ANGLES = [(0, 90), (30, 300), (200, -130), (45, 180), (-20, 25), (100, 400), (270, -359)]
ROWS = [("pieslice", 60, 1), ("pieslice", 36, 7), ("chord", 60, 2), ("chord", 36, 7), ("arc", 60, 1), ("arc", 36, 8)]

root = tkinter.Tk()
canvas = tkinter.Canvas(root, width=570, height=490, background="white", highlightthickness=0)
canvas.pack()
for row, (style, height, width) in enumerate(ROWS):
    for column, (start, extent) in enumerate(ANGLES):
        x, y = 15 + 80 * column, 15 + 80 * row
        canvas.create_arc(x, y, x + 60, y + height, start=start, extent=extent, style=style, width=width, fill="gold")
root.wait_visibility()
root.update()
subprocess.run(["import", "-window", str(canvas.winfo_id()), "-strip", "edges_sectors.png"], check=True)
