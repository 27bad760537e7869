"""Content controls, reduced to the plain paragraphs and placeholders that the rest understands."""

from lxml.etree import strip_elements, strip_tags

from reportgen.word.forms.line import make_run
from reportgen.word.forms.vocabulary import Vocabulary
from reportgen.word.sheet.elements import Element, R, W, attribute, drop, find, is_on

# A contents list, a tick box or a picture has no text to fill.
LEFT_ALONE = ("checkbox", "picture", "citation", "equation")


def is_contents(control: Element) -> bool:
    return "contents" in (attribute(control, "sdtPr/docPartObj/docPartGallery") or "").lower()


def unwrap_controls(root: Element, vocabulary: Vocabulary) -> None:
    """A control left in place would put its bound value back over the student's when Word opens it."""
    strip_elements(root, W + "customXmlPr")
    strip_tags(root, W + "customXml")
    for control in list(root.iter(W + "sdt")):
        content, properties = find(control, "sdtContent"), find(control, "sdtPr")
        kinds = [] if properties is None else [str(child.tag).rpartition("}")[2] for child in properties]
        if content is None or is_contents(control) or any(kind in LEFT_ALONE for kind in kinds):
            continue
        if is_on(find(properties, "showingPlcHdr")) and content.find(f".//{W}sdt") is None:
            _name_placeholder(control, content, vocabulary)
        elif "dropDownList" in kinds or "comboBox" in kinds:
            continue
        for child in list(content):
            control.addprevious(child)
        control.getparent().remove(control)


def _name_placeholder(control: Element, content: Element, vocabulary: Vocabulary) -> None:
    """ "Click to enter text" becomes "[Student name]" where the control's title says so."""
    runs = list(content.iter(R))
    if not runs:
        return
    shown = "".join(text.text or "" for text in content.iter(W + "t")).strip("[] ")
    names = [attribute(control, "sdtPr/alias"), attribute(control, "sdtPr/tag"), shown]
    name = next((name for name in names if name and vocabulary.prompted_fields(name)), "…")
    run = make_run(f"[{name}]", find(control, "sdtPr/rPr"))
    if find(run, "rPr") is None:
        run = make_run(f"[{name}]", find(runs[0], "rPr"))
        drop(run, "rPr/rStyle", "rPr/color")
    runs[0].addprevious(run)
    for old in runs:
        old.getparent().remove(old)
