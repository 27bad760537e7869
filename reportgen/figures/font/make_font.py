"""Makes ReportgenSans.otf: python make_font.py NotoSansCJK-Regular.ttc

The source is in Debian's fonts-noto-cjk. The subset keeps GBK and the Latin alphabets, and is renamed so
that it is never mistaken for the whole font.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection

FAMILY = "Reportgen Sans"
# Noto has only some superscript digits; DejaVu Sans then draws all ten alike.
SUPERSCRIPTS = {*map(ord, "¹²³"), *range(0x2070, 0x2080)}


def main(source: str) -> None:
    font = next(f for f in TTCollection(source).fonts if f["name"].getDebugName(1) == "Noto Sans CJK SC")
    wanted = {code for code in range(0x20, 0x10000) if code < 0x250 or chr(code).encode("gbk", "ignore")}
    subsetter = subset.Subsetter(
        subset.Options(layout_features=[], hinting=False, name_IDs=[0, 1, 2, 4, 6, 13, 14])
    )
    subsetter.populate(unicodes=(wanted | {0x2212, 0x2013}) - SUPERSCRIPTS)
    subsetter.subset(font)
    for record in font["name"].names:
        if record.nameID in (1, 4, 6):
            record.string = FAMILY.replace(" ", "") if record.nameID == 6 else FAMILY
    font["CFF "].cff.fontNames = [FAMILY.replace(" ", "")]
    top = font["CFF "].cff.topDictIndex[0]
    top.FullName = top.FamilyName = FAMILY
    font.save(Path(__file__).with_name("ReportgenSans.otf"))


if __name__ == "__main__":
    main(sys.argv[1])
