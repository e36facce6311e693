"""Cuts the Latin-1 letters of each Liberation font into a file of their own, in `latin/`.

fontdue outlines every letter of a file as it opens it, and a whole font has over 2,000.
The licence asks that a changed font has a new name.

    pip install fonttools
    python3 fonts/make-latin.py
"""

from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

FOLDER = Path(__file__).parent
COPYRIGHT, FAMILY, FULL_NAME, LICENCE = 0, 1, 4, 13


def cut(source: Path) -> None:
    name = source.stem.removeprefix("Liberation")
    font = TTFont(source, recalcTimestamp=False)
    # A glyph keeps its number, since text is measured and shaped with the whole font.
    options = Options(retain_gids=True, notdef_outline=True, hinting=False)
    options.drop_tables += ["FFTM", "GDEF", "GPOS", "GSUB", "kern"]
    options.name_IDs = [COPYRIGHT, LICENCE]
    subsetter = Subsetter(options)
    subsetter.populate(unicodes=range(256))
    subsetter.subset(font)
    for number in (FAMILY, FULL_NAME):
        font["name"].setName(f"Graphwin Latin {name}", number, 3, 1, 0x409)
    font.save(FOLDER / "latin" / f"{name}.ttf")


for path in FOLDER.glob("Liberation*.ttf"):
    cut(path)
