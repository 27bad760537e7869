"""Where text can go: under each of the form's headings, and under new ones between them."""

from collections import defaultdict

from reportgen.forms.aligning import Place
from reportgen.forms.finding import Findings
from reportgen.forms.headings import Heading
from reportgen.forms.words import says, words


def places_of(found: Findings) -> list[Place]:
    """In reading order."""
    content = {h.line: h for h in found.headings if h.kind in ("content", "tag")}
    below: dict[int | None, set[str]] = defaultdict(set)
    for heading in (each for each in content.values() if each.kind == "content"):
        below[heading.parent].update(heading.meaning.named)
    main = [h for h in content.values() if h.kind == "content" and h.parent not in content]
    known = sum(bool(heading.meaning or heading.forced or heading.line in below) for heading in main)
    typed = {
        h.group: h.line for h in found.headings if h.number.value and not found.form.lines[h.line].number
    }
    places = [Place(main[0], True, True, main[0].group not in typed)] if known else []
    top = None
    for heading, following in zip(content.values(), [*list(content)[1:], None], strict=False):
        parent, hints = content.get(heading.parent or -1), found.hints_under(heading)
        top = heading if heading.kind == "content" and not parent else top
        own = Place(
            heading,
            asked=found.vocabulary.headings.asked(hints),
            named_below=frozenset(below[heading.line]) if heading.line in below else None,
            has_text=bool(found.kept_text(heading)),
            has_limit=any(says("limit", hint) for hint in hints),
            inherited=frozenset([*parent.meaning.named, *parent.meaning.suited] if parent else []),
            may_guess=known > 1 and not (heading.meaning or parent or says("optional", heading.label)),
        )
        places += [] if heading.layout == "banner" else [own]
        if known and top and (following is None or following >= top.end):
            places.append(Place(top, True, False, typed.get(top.group, -1) < top.end))
    return places if known else [*places, Place(None, is_new=True)]


def heading_named(found: Findings, name: str) -> Heading | None:
    """The heading that a note's file is named after. A long one is known by its first words."""
    wanted = words(name)
    content = [heading for heading in found.headings if heading.kind == "content"]
    exact = (heading for heading in content if words(heading.name) == wanted)
    begun = (
        heading for heading in content if len(wanted) > 5 and words(heading.name)[: len(wanted)] == wanted
    )
    return next(exact, None) or next(begun, None)
