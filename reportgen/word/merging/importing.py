"""Copies of the student's XML for the new report. Their styles, lists, files and notes come along."""

from copy import deepcopy
from functools import cached_property
from itertools import count

from docx.opc.packuri import PackURI
from docx.opc.part import Part, XmlPart
from lxml.etree import cleanup_namespaces, strip_elements

from reportgen.word.host import free_ids
from reportgen.word.markup import Element, W
from reportgen.word.merging.mending import in_schema_order
from reportgen.word.merging.package import RELATIONSHIP, Package
from reportgen.word.numbering import Numbering
from reportgen.word.sheet.elements import attribute, drop, find, remove

_STYLE_USES = tuple(W + name for name in ("pStyle", "rStyle", "tblStyle", "basedOn", "next", "link"))
_NOISE = tuple(
    W + name
    for name in (
        "proofErr",
        "lastRenderedPageBreak",
        "permStart",
        "permEnd",
        "rsid",
        "dataBinding",
        "placeholder",
    )
)
_ENTRY_USES = {W + f"{kind}Reference": kind for kind in ("footnote", "endnote", "comment")}
_COMMENT_RANGE = W + "commentRangeStart", W + "commentRangeEnd"
_IGNORABLE = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Ignorable"
_OFFICE_LINK = "{urn:schemas-microsoft-com:office:office}relid"


class Importer:
    def __init__(self, saved: Package, new: Package) -> None:
        self._saved, self._new = saved, new
        self.lists: dict[str, str] = {"0": "0"}  # their ids in the saved report, and in the new one
        self.copies: list[Element] = []
        self._definitions: dict[str, str] = {}
        self._parts: dict[Part, Part] = {}
        self._entries: dict[tuple[str, str], str] = {}
        self._names = {part.partname.lower() for part in new.main.package.iter_parts()}
        # Bookmarks and comments share their ids.
        self.mark_ids = map(str, free_ids(new.document.element.xpath("//@w:id")))
        self._bookmark_ids: dict[str, str] = {}
        self._roots: dict[Element, Element] = {}  # that received something, and the root that it came from

    def copy(self, element: Element, source: Part | None = None, target: Part | None = None) -> Element:
        return self.adopt(deepcopy(element), source, target)

    def adopt(self, copy: Element, source: Part | None = None, target: Part | None = None) -> Element:
        """From the part `source` of the saved report for `target` of the new one; by default their bodies."""
        source, target = source or self._saved.main, target or self._new.main
        self._roots[target.element] = source.element  # type: ignore[attr-defined]
        strip_elements(copy, *_NOISE)
        is_comment = copy.tag == W + "comment"  # replies are tied to it by its paragraph's id
        for node in list(copy.iter("{*}*")):
            for name, value in node.items():
                if name.startswith(RELATIONSHIP) or name == _OFFICE_LINK:
                    node.set(name, self._link(value, source, target))
                elif name.startswith(W + "rsid") or (
                    name.endswith(("}paraId", "}textId")) and not is_comment
                ):
                    del node.attrib[name]
            self._rename(node)
        in_schema_order(copy)
        self.copies.append(copy)
        return copy

    def _rename(self, node: Element) -> None:
        if (tag := node.tag) in _STYLE_USES:
            if style := self._style(node.get(W + "val")):
                node.set(W + "val", style)
            else:
                remove(node)
        elif tag == W + "numId":
            node.set(W + "val", self._list(node.get(W + "val")))
        elif tag in _ENTRY_USES or tag in _COMMENT_RANGE:
            if number := self._entry(_ENTRY_USES.get(tag, "comment"), node.get(W + "id")):
                node.set(W + "id", number)
            else:
                remove(node)
        elif tag in (W + "bookmarkStart", W + "bookmarkEnd"):
            if node.get(W + "id") not in self._bookmark_ids:
                self._bookmark_ids[node.get(W + "id")] = next(self.mark_ids)
            node.set(W + "id", self._bookmark_ids[node.get(W + "id")])

    def _style(self, style_id: str) -> str | None:
        """Ids differ from program to program; names do not."""
        theirs, ours = self._saved.cascade, self._new.cascade
        if style_id not in theirs.styles:
            return None
        name = theirs.names[style_id].removeprefix("lo-")
        if name not in ours.ids:
            taken = {str(key).lower() for key in ours.styles}
            free = next(each for n in count() if (each := style_id + "X" * n).lower() not in taken)
            ours.ids[name], ours.styles[free] = free, (style := deepcopy(theirs.styles[style_id]))
            style.set(W + "styleId", free)
            style.attrib.pop(W + "default", None)
            drop(style, "link", "next")
            self._roots[self._new.document.styles.element] = self._saved.document.styles.element
            self._new.document.styles.element.append(self.adopt(style))
        return ours.ids[name]

    def _list(self, list_id: str) -> str:
        level = self._saved.list_level(list_id, "0")
        if list_id not in self.lists and level is not None:
            definition = level.getparent()
            instance = deepcopy(definition.getparent().find(f"{W}num[@{W}numId='{list_id}']"))
            made = self._numbering.add([])
            own = self._new.main.numbering_part.element
            self._roots[own] = definition.getparent()
            ours = own.find(f"{W}num[@{W}numId='{made}']")
            blank = own.find(f"*[@{W}abstractNumId='{attribute(ours, 'abstractNumId')}']")
            shared = self._definitions.setdefault(
                attribute(instance, "abstractNumId") or "", attribute(ours, "abstractNumId") or ""
            )
            if shared == blank.get(W + "abstractNumId"):
                blank[:] = [
                    self._level(each) for each in definition.iterchildren(W + "multiLevelType", W + "lvl")
                ]
            else:  # lists that share a definition count on from each other
                remove(blank)
                find(ours, "abstractNumId").set(W + "val", shared)
            ours.extend(map(self._level, instance.iterchildren(W + "lvlOverride")))
            self.lists[list_id] = str(made)
        return self.lists.get(list_id, "0")

    def _level(self, level: Element) -> Element:
        strip_elements(level := deepcopy(level), W + "pStyle", W + "lvlPicBulletId")
        return self.adopt(level)

    @cached_property
    def _numbering(self) -> Numbering:
        return Numbering(self._new.document)

    def _entry(self, kind: str, number: str) -> str | None:
        entry = self._saved.entry(kind, number)
        if entry is not None and (kind, number) not in self._entries:
            part = self._new.story(kind)
            ids = (
                self.mark_ids
                if kind == "comment"
                else map(str, free_ids(each.get(W + "id") for each in part.element))
            )
            self._entries[kind, number] = made = next(ids)
            part.element.append(copy := self.copy(entry, self._saved.part(f"{kind}s"), part))
            copy.set(W + "id", made)
        return self._entries.get((kind, number))

    def _link(self, name: str, source: Part, target: Part) -> str:
        if (link := source.rels.get(name)) is None:
            return ""
        if link.is_external:
            return target.relate_to(link.target_ref, link.reltype, is_external=True)
        return target.relate_to(self.part(link.target_part), link.reltype)

    def part(self, theirs: Part) -> Part:
        """A picture, a chart or an embedded object as it is; a header with its styles."""
        if theirs not in self._parts:
            stem, dot, extension = theirs.partname.rpartition(".")
            names = (f"{stem.rstrip('0123456789')}{n}{dot}{extension}" for n in count(1))
            self._names.add((name := next(each for each in names if each.lower() not in self._names)).lower())
            details = PackURI(name), theirs.content_type
            if isinstance(theirs, XmlPart):
                self._parts[theirs] = ours = XmlPart(
                    *details, deepcopy(theirs.element), self._new.main.package
                )
                self.adopt(ours.element, theirs, ours)
            else:
                self._parts[theirs] = part = Part(*details, theirs.blob, self._new.main.package)
                for link in theirs.rels.values():
                    target = link.target_ref if link.is_external else self.part(link.target_part)
                    part.rels.add_relationship(link.reltype, target, link.rId, link.is_external)
        return self._parts[theirs]

    def finish(self) -> None:
        self._carry_threads()
        for ours, theirs in self._roots.items():
            # Word's extensions are named by their prefixes, which must therefore be declared.
            if ignorable := theirs.get(_IGNORABLE, "").split():
                declared = {prefix: name for prefix, name in theirs.nsmap.items() if prefix}
                cleanup_namespaces(ours, declared, [*declared, *filter(None, ours.nsmap)])
                ours.set(_IGNORABLE, " ".join(dict.fromkeys([*ours.get(_IGNORABLE, "").split(), *ignorable])))

    def _carry_threads(self) -> None:
        """Which comment answers which, and which are resolved."""
        threads, comments = self._saved.part("commentsExtended"), self._new.part("comments")
        if threads and comments and not self._new.part("commentsExtended"):
            carried = set(comments.element.xpath("//@*[local-name()='paraId']"))
            for entry in list(root := deepcopy(threads.element)):
                for name, value in entry.items():
                    if name.endswith("}paraIdParent") and value not in carried:
                        del entry.attrib[name]
                    elif name.endswith("}paraId") and value not in carried:
                        root.remove(entry)
            link = next(
                each for each in self._saved.main.rels.values() if each.reltype.endswith("/commentsExtended")
            )
            part = XmlPart(threads.partname, threads.content_type, root, self._new.main.package)
            self._new.main.relate_to(part, link.reltype)
