"""Pictures, formulas, fields and notes, each with a key that outlives a save."""

import re
from hashlib import sha256
from io import BytesIO
from unicodedata import normalize

from docx.opc.part import Part

from reportgen.edits.blocks import Look, Thing
from reportgen.word.markup import Element, W
from reportgen.word.merging.looks import stated
from reportgen.word.merging.package import RELATIONSHIP, Package
from reportgen.word.merging.paragraphs import FIELD_MARK, instruction, text_in
from reportgen.word.sheet.elements import MATH

_COMPUTED = ("PAGE", "NUMPAGES", "SECTIONPAGES", "PAGEREF", "DATE", "TIME", "STYLEREF", "FILENAME", "NOTEREF")
_MATH_TEXT = MATH.replace("oMath", "t")
_PARTS = {
    MATH.replace("oMath", name): sign
    for name, sign in (("sup", "^"), ("sub", "_"), ("den", "/"), ("rad", "√"))
}
_SIGNS = "+−=<>≤≥±×/^_√.,"  # brackets and bars are text in one program and structure in the next
_EMU_PER_TWIP = 635
_THUMBNAIL = 48, 48
_MOST_NOISE = 12  # grey levels, at any pixel of a thumbnail


class Things:
    def __init__(self, package: Package, base: "Things | None") -> None:
        """Pictures that only differ from those of `base` by their compression get the same keys."""
        self._package, self._base = package, base
        self.pictures: dict[str, tuple[str, bytes]] = {}  # by key: the description and the image

    def of(self, nodes: list[Element], part: Part) -> Thing:
        node = nodes[0]
        if node.tag == FIELD_MARK:
            return _field(nodes)
        if node.tag.startswith(MATH):
            return Thing("formula", _formula_key(node), text_in(node))
        if node.tag.endswith("noteReference"):
            kind = node.tag.removeprefix(W).removesuffix("Reference")
            note = self._package.entry(kind, node.get(W + "id"))
            text = "" if note is None else text_in(note).strip()
            return Thing("note", text, f"[{text}]")
        if node.tag == W + "sym":
            return Thing("shape", node.get(W + "char", "").upper()[-2:], "□")
        return self._drawing(node, part)

    def _drawing(self, node: Element, part: Part) -> Thing:
        node = node[0] if node.tag.endswith("AlternateContent") and len(node) else node
        image = next(node.iter("{*}blip", "{*}imagedata"), None)
        link = (
            None
            if image is None
            else part.rels.get(image.get(RELATIONSHIP + "embed") or image.get(RELATIONSHIP + "id"))
        )
        if (text := text_in(node)) or not link or link.is_external:
            is_computed = next(node.iter(FIELD_MARK), None) is not None  # a page number in a box
            return Thing(
                "shape", re.sub(r"[\s\d]" if is_computed else r"\s", "", text), f"[{text}]" if text else "□"
            )
        description = next((each.get("descr", "") for each in node.iter("{*}docPr")), "")
        content = link.target_part.blob
        key = sha256(content).hexdigest()[:16]
        if self._base and key not in self._base.pictures:
            ours = self._base.pictures.items()
            key = next(
                (k for k, (said, old) in ours if said in (description, "") and _look_alike(old, content)), key
            )
        self.pictures[key] = description, content
        return Thing("picture", key, f"[{description[:30].strip() or 'picture'} #{key[:4]}]")


def picture_look(node: Element) -> Look:
    extent = next(node.iter("{*}extent"), None)
    if extent is None or extent.getparent().getparent() is not node:
        return {}
    size = (f"{int(extent.get(side, 0)) // _EMU_PER_TWIP}tw" for side in ("cx", "cy"))
    crop = [
        str(int(side) // 500)
        for each in node.iter("{*}srcRect")
        for side in each.values()
        if int(side) // 500
    ]
    return stated(picture=" ".join([extent.getparent().tag.rpartition("}")[2], *size, *crop]))


def _formula_key(formula: Element) -> str:
    """Its symbols, with a sign where each part of a fraction, a script or a root begins."""
    pieces = (
        each.text or ""
        if each.tag.endswith("}t")
        else _PARTS[each.tag] * bool(text_in(each).strip("\u200b "))
        for each in formula.iter(_MATH_TEXT, *_PARTS)
    )
    symbols = normalize("NFKD", "".join(pieces)).replace("-", "−")
    return "".join(each for each in symbols if each.isalnum() or each in _SIGNS)


def _field(nodes: list[Element]) -> Thing:
    name, shown = "".join(instruction(nodes).upper().split()[:1]), text_in(*nodes)
    if name in ("SEQ", "REF"):  # the number is computed, but a word typed beside it is the student's
        return Thing("field", name + re.sub(r"[\d\s\[\]]", "", shown), shown)
    ticks = [str(each.get(W + "val", "1")) for each in nodes[0].iter(W + "checked", W + "result")]
    return Thing("field", name if name in _COMPUTED else name + shown + "".join(ticks).strip("0"), shown)


def _look_alike(first: bytes, second: bytes) -> bool:
    from PIL import Image, ImageChops

    try:
        small = [
            Image.open(BytesIO(each)).convert("L").resize(_THUMBNAIL, Image.Resampling.BOX)
            for each in (first, second)
        ]
    except (OSError, Image.DecompressionBombError):
        return False
    return max(ImageChops.difference(*small).tobytes()) <= _MOST_NOISE
