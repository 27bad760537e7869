"""What a template declares about a section, so that a school's form can find its place."""

from msgspec import Struct


class Cues(Struct, frozen=True, forbid_unknown_fields=True):
    stage: str = ""
    headings: tuple[str, ...] = ()  # the words that forms head this section with
