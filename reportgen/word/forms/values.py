"""Which of the student's details belongs in each blank."""

import re
from collections import defaultdict
from itertools import pairwise

from reportgen.word.forms import dates
from reportgen.word.forms.blanks import NAME_PARTS, PEOPLE, PER_MEMBER, Blank
from reportgen.word.forms.terms import words
from reportgen.word.forms.vocabulary import Vocabulary
from reportgen.word.sheet.elements import Element

OF_A_MEMBER = ("class", "major", "major+class", "college")


class Values:
    def __init__(self, cover: dict[str, str], vocabulary: Vocabulary, blanks: list[Blank]) -> None:
        self._by_label = {words(key): value for key, value in cover.items()}
        self._cover = {vocabulary.field(key) or key: value for key, value in cover.items()} | cover
        self._lines: dict[Element, list[Blank]] = defaultdict(list)
        self._last_member: dict[str | None, int] = defaultdict(int)
        for blank in blanks:
            self._lines[blank.line].append(blank)
            self._last_member[blank.key] = max(self._last_member[blank.key], blank.member or 0)
        self._has_partners = any(blank.key == "partners" and blank.state != "written" for blank in blanks)
        self._leaders = [blank for blank in blanks if blank.key == "leader"]
        self._after_dates = {later for blank, later in pairwise(blanks) if blank.key == "date"}
        self._keys = {blank.key for blank in blanks}
        self._names, self._ids = (_split(cover.get(key, "")) for key in ("name", "student_id"))

    def of(self, blank: Blank) -> str:
        """What is written in the blank: the setting, less what the form has typed around it."""
        value = self.given(blank)
        if blank.date_piece is not None:
            pieces_of_date = dates.parse(value)
            return pieces_of_date[blank.date_piece] if pieces_of_date else ""
        said = rf"^{re.escape(blank.prefix[:-1])}\b\.? *" if blank.prefix.endswith(".") else ""  # Dr.
        return re.sub(said, "", value).removeprefix(blank.prefix).removesuffix(blank.unit)

    def given(self, blank: Blank) -> str:
        """Empty where the student has given nothing."""
        keys = blank.keys
        if self._is_on_spare_line(blank):
            return ""
        if words(blank.label) in self._by_label and not set(keys) & set(PER_MEMBER) and keys != ["date"]:
            return self._by_label[words(blank.label)]
        pieces = filter(None, dict.fromkeys(self._one(key, blank) for key in keys))
        return (", " if "," in blank.label else " ").join(pieces)

    def is_spare(self, blank: Blank) -> bool:
        """A line for a member that the group does not have."""
        is_for_others = blank.key in ("members", "partners") and bool(self._names)
        return bool(blank.member) or is_for_others or self._is_on_spare_line(blank)

    def _is_on_spare_line(self, blank: Blank) -> bool:
        members = (other.member or 0 for other in self._lines[blank.line] if other.key == "name")
        return blank.key in OF_A_MEMBER and any(member >= max(len(self._names), 1) for member in members)

    def _one(self, key: str, blank: Blank) -> str:
        if key in self._cover and key not in ("name", "student_id"):
            return self._cover[key]
        if key in PER_MEMBER:
            return self._of_members(key, blank)
        if key in NAME_PARTS:
            return _name_parts(self._names[0])[NAME_PARTS.index(key)] if self._names else ""
        if key == "time":
            has_date = any(other.key == "date" for other in self._lines[blank.line])
            return (
                ""
                if has_date or (blank.label.isascii() and blank in self._after_dates)
                else self._cover.get("date", "")
            )
        if key == "department" and "college" not in self._keys:
            return self._cover.get("college", "")
        if key == "batch" and not any("class" in (other or "") for other in self._keys):
            return self._cover.get("class", "")
        if key == "college":
            return self._cover.get("department", "") if "department" not in self._keys else ""
        return "" if blank.member else self._cover.get(key, "")

    def _of_members(self, key: str, blank: Blank) -> str:
        everyone = self._ids if key == "student_id" else self._names
        owner = self._owner(blank) if key == "student_id" else None
        chosen = self._chosen(owner.key or "", owner) if owner else self._chosen(key, blank)
        if key == "partners" and len(self._ids) == len(self._names) and not self._has_id_beside(blank):
            everyone = [f"{name} ({number})" for name, number in zip(self._names, self._ids, strict=True)]
        picked = everyone[chosen]
        return (", " if blank.label.isascii() else "、").join(picked)

    def _owner(self, number: Blank) -> Blank | None:
        """An ID belongs to the name on its line."""
        line = self._lines[number.line]
        later = line[line.index(number) :] if number.member is None else []
        named = [b for b in line if b.key in PEOPLE and not (b.key == "partners" and b in later)]
        return named[0] if len(named) == 1 and number.member in (None, named[0].member) else None

    def _has_id_beside(self, blank: Blank) -> bool:
        return any(other.key == "student_id" for other in self._lines[blank.line])

    def _chosen(self, key: str, blank: Blank) -> slice:
        # A leader whose own line takes no ID is listed among the members too.
        is_led = any(
            self._has_id_beside(leader) or not self._has_id_beside(blank) for leader in self._leaders
        )
        follows_first = key == "partners" or (key == "members" and is_led)
        if blank.member is not None:
            first = blank.member + follows_first
            is_last = blank.member == self._last_member[blank.key]
            return slice(first, None if is_last else first + 1)
        if follows_first:
            return slice(1, None)
        return slice(1) if key == "leader" or (self._has_partners and key != "members") else slice(None)


def _name_parts(name: str) -> tuple[str, str]:
    """Surname and given name. The settings `surname` and `given_name` overrule this guess."""
    if re.fullmatch("[一-鿿]+", name):
        length = 2 if len(name) > 3 else 1
        return name[:length], name[length:]
    given, _, surname = name.rpartition(" ")
    return surname, given


def _split(listed: str) -> list[str]:
    return [piece.strip() for piece in listed.split("、") if piece.strip()]
