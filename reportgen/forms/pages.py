"""Pages that name a report's sections but take none: rules, a sheet of tasks, a typed contents list."""

from reportgen.forms.lines import FormText, Line
from reportgen.forms.numbers import core
from reportgen.forms.words import says, tidy, words

_LONGEST_CONTENTS = 60  # lines


def closed_pages(form: FormText) -> set[int]:
    body, closed = form.within(form.body), set[int]()
    opens_page = True
    for line in body:
        if 0 < len(title := tidy(line.text)) < 40 and line.index not in closed:
            if says("contents", title):
                closed.update(_contents(body[line.index + 1 : line.index + _LONGEST_CONTENTS]))
            elif (line.is_centred or opens_page or line.starts_page or title[0] == "附") and says(
                "rules", title
            ):
                ends = (o.index + o.ends_page for o in body[line.index + 1 :] if o.ends_page or o.starts_page)
                is_last_page = line.index > 0 and (opens_page or line.starts_page or title[0] == "附")
                closed.update(range(line.index, next(ends, len(body) if is_last_page else 0)))
        opens_page = line.ends_page or (opens_page and line.is_empty)
    return closed


def _contents(below: tuple[Line, ...]) -> range:
    """Up to the end of its page, or to where its first entry comes again as a heading."""
    entries = [line for line in below if line.text.strip()]
    if not entries or entries[0].area == "contents":
        return range(0)
    first = words(core(entries[0].text))
    for line in below[entries[0].index - below[0].index + 1 :]:
        if line.starts_page or words(core(line.text)) == first or line.ends_page:
            return range(entries[0].index, line.index + line.ends_page)
    return range(0)
