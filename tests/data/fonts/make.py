"""Makes Squares.ttf, a stand-in for a system font: `python3 tests/data/fonts/make.py`, with fonttools.

王 is a square, 😀 a blue square on a red one, and 🎉 a square that runs from red to blue.
"""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen


def square(low, high):
    pen = TTGlyphPen(None)
    pen.moveTo((low, low))
    for corner in [(low, high), (high, high), (high, low)]:
        pen.lineTo(corner)
    pen.closePath()
    return pen.glyph()


lows = {".notdef": 0, "large": 0, "small": 250, "layers": 0, "blend": 0}
builder = FontBuilder(1000)
builder.setupGlyphOrder(list(lows))
builder.setupCharacterMap({ord("王"): "large", ord("😀"): "layers", ord("🎉"): "blend"})
builder.setupGlyf({name: square(low, 1000 - low) for name, low in lows.items()})
builder.setupHorizontalMetrics({name: (1000, low) for name, low in lows.items()})
builder.setupHorizontalHeader(ascent=1000, descent=0)
builder.setupNameTable({"familyName": "Squares", "styleName": "Regular", "psName": "Squares"})
builder.setupOS2()
builder.setupPost()
builder.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 1)]])
stops = {"ColorStop": [(0, 0), (1, 1)]}
line = {"Format": 4, "ColorLine": stops, "x0": 0, "y0": 0, "x1": 1000, "y1": 0, "x2": 0, "y2": 1000}
blend = {"Format": 10, "Glyph": "large", "Paint": line}
builder.setupCOLR({"layers": [("large", 0), ("small", 1)], "blend": blend})
builder.save(Path(__file__).with_name("Squares.ttf"))
