"""Cuts Symbols.ttf from DejaVu Sans 2.37, and MediaSymbols.ttf from Noto Sans Symbols 2.

They are two files because their licences differ.

    apt-get install fonts-dejavu-core fonts-noto-core python3-fonttools
    python3 fonts/make-symbols.py
"""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

EM = 1024
DEJAVU = [
    (0x2070, 0x208E),  # raised and lowered digits
    (0x20A0, 0x20BF),  # money
    *((ord(it), ord(it)) for it in "ℂℕℚℝℤℏℵ℃℉⌀⌘⌚⌛⌥⌦⌨⌫⏎⏏␣⟨⟩⟲⟳⟵⟶⟷⟸⟹⟺"),
    (0x2150, 0x215F),  # fractions
    (0x2190, 0x22A5),  # arrows and maths
    (0x22C0, 0x22C6),
    (0x22EE, 0x22F1),
    (0x2308, 0x230B),
    (0x25A0, 0x262F),  # shapes, stars, weather and ballot boxes
    (0x2639, 0x2671),  # faces, chess, suits and notes
    (0x2680, 0x2685),  # dice
    (0x2690, 0x26AC),  # flags, swords and signs
    (0x26C0, 0x26C3),  # draughts
    (0x2701, 0x273F),  # ticks, crosses and stars
    (0x2744, 0x2744),
    (0x2753, 0x2767),  # hearts
    (0x2794, 0x27A4),  # heavy arrows
    (0x2B00, 0x2B2F),
]
NOTO = [(0x23E9, 0x23EF), (0x23F1, 0x23FA), (0x2B1B, 0x2B1C), (0x2B50, 0x2B50), (0x2B55, 0x2B55)]


def cut(source, ranges, name):
    font = TTFont(f"/usr/share/fonts/truetype/{source}")
    known, outlines, scale = font.getBestCmap(), font.getGlyphSet(), EM / font["head"].unitsPerEm
    codes = sorted({code for first, last in ranges for code in range(first, last + 1)} & set(known))
    glyphs, metrics = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": (0, 0)}
    for code in codes:
        outline, pen = DecomposingRecordingPen(outlines), TTGlyphPen(None)
        outlines[known[code]].draw(outline)
        outline.replay(TransformPen(pen, (scale, 0, 0, scale, 0, 0)))
        glyph = glyphs[known[code]] = pen.glyph()
        glyph.recalcBounds(None)
        metrics[known[code]] = (round(outlines[known[code]].width * scale), glyph.xMin)

    builder = FontBuilder(EM)
    builder.updateHead(created=font["head"].created, modified=font["head"].modified)
    builder.font.recalcTimestamp = False
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({code: known[code] for code in codes})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=950, descent=-242)
    notices = {number: font["name"].getDebugName(number) for number in (0, 13)}
    names = {"familyName": f"Graphwin {name}", "styleName": "Regular", "psName": f"Graphwin{name}"}
    builder.setupNameTable(notices | names, mac=False)
    builder.setupOS2(fsType=0)
    builder.setupPost(keepGlyphNames=False)
    builder.save(Path(__file__).with_name(f"{name}.ttf"))


cut("dejavu/DejaVuSans.ttf", DEJAVU, "Symbols")
cut("noto/NotoSansSymbols2-Regular.ttf", NOTO, "MediaSymbols")
