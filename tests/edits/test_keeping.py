"""The edits/ folder, and reports that are left open, renamed, copied back or damaged."""

import json
import shutil

import docx
import pytest
from click.testing import CliRunner

from reportgen import UserError
from reportgen.cli.edits import edits
from reportgen.store import publishing
from tests.edits.desk import FIRST, SECOND, THIRD, Desk, lab_report
from tests.office import paragraphs


def type_in(desk, text, path=None):
    desk.path = path or desk.path
    with desk:
        desk.add("Keywords", text)
    return desk.path


def hold_open(monkeypatch, name):
    monkeypatch.setattr(publishing, "owner_file", lambda path: path if path.name == name else None)


def command(desk, monkeypatch, *arguments):
    monkeypatch.chdir(desk.folder)
    return CliRunner().invoke(edits, arguments, catch_exceptions=False).output


def set_aside(desk):
    return list(desk.out.glob("*(edited*"))


def test_deleting_the_output_loses_nothing_and_gives_the_same_bytes(desk):
    saved = type_in(desk, "One.").read_bytes()
    merged = desk.build().path.read_bytes()
    shutil.rmtree(desk.out)
    assert desk.build().path.read_bytes() == merged and "One." in desk.lines
    assert [path.read_bytes() for path in (desk.folder / "edits/saved").iterdir()] == [saved]


def test_a_project_can_be_moved_with_an_edited_report_in_it(tmp_path):
    type_in(desk := Desk(tmp_path / "a"), "One.")
    desk.folder = shutil.move(tmp_path / "a", tmp_path / "b")
    desk.out = desk.folder / "output"
    assert "One." in desk.build().lines


def test_an_edit_can_be_undone_in_word(desk):
    type_in(desk, "One.")
    with desk.build():
        desk.delete("One.")
    assert desk.build(THIRD).path.read_bytes() == lab_report(**THIRD)


def test_edits_follow_the_report_to_a_new_name(desk):
    type_in(desk, "One.")
    assert "One." in desk.build(stem="0042").lines and desk.path.name == "0042.docx"


def test_a_report_that_stays_open_can_be_saved_again_and_again(desk, monkeypatch):
    hold_open(monkeypatch, "report.docx")
    opened = type_in(desk, "One.")
    assert desk.build().path.name == "report (new).docx"
    type_in(desk, "Two.", opened)
    monkeypatch.undo()
    assert [desk.build(THIRD).lines.count(text) for text in ("One.", "Two.")] == [1, 1]
    assert "593 swings" in desk.line("We timed") and [*desk.out.glob("*.docx")] == [opened]


@pytest.mark.parametrize("build_between", [False, True])
def test_two_copies_edited_side_by_side_are_both_merged(desk, monkeypatch, build_between):
    hold_open(monkeypatch, "report.docx")
    opened = type_in(desk, "One.")
    type_in(desk.build(), "Two.")
    if build_between:
        desk.build()
    type_in(desk, "Three.", opened)
    monkeypatch.undo()
    assert [desk.build(THIRD).lines.count(text) for text in ("One.", "Two.", "Three.")] == [1, 1, 1]
    type_in(desk, "Four.")
    assert [desk.build().lines.count(text) for text in ("One.", "Two.", "Three.", "Four.")] == [1] * 4


def test_an_earlier_report_edited_elsewhere_is_not_taken_for_typed_numbers(desk):
    def notes(swings):
        return [
            f"In trial {'abcdef'[n]} of the afternoon we counted {swings + n} swings in all."
            for n in range(6)
        ]

    away = desk.build(FIRST, notes=notes(311)).path.read_bytes()
    desk.build(notes=notes(427)).path.write_bytes(away)
    type_in(desk, "One.")
    assert "1 added." in desk.build(THIRD, notes=notes(593)).said
    assert "593" in desk.line("We timed") and desk.comments == {}


@pytest.mark.parametrize("kind", ["damaged", "unrelated", "from an earlier version"])
def test_a_file_that_cannot_be_merged_is_set_aside(desk, kind):
    type_in(desk, "One.")
    if kind == "damaged":
        desk.path.write_bytes(desk.path.read_bytes()[:900])
    elif kind == "unrelated":
        (other := docx.Document()).add_paragraph("An essay.")
        other.save(desk.path)
    else:
        shutil.rmtree(desk.out / ".editions")
    theirs = desk.path.read_bytes()
    assert desk.build().path.read_bytes() == lab_report(**SECOND)
    assert [path.read_bytes() for path in set_aside(desk) if path.name in desk.said] == [theirs]


@pytest.mark.parametrize(("change", "words"), [({"format": 2}, "later version"), ({"layers": 3}, "damaged")])
def test_edits_that_cannot_be_read_stop_the_build(desk, change, words):
    type_in(desk, "One.")
    merged, index = desk.build().path.read_bytes(), desk.folder / "edits/edits.json"
    index.write_text(json.dumps(json.loads(index.read_text("utf-8")) | change))
    with pytest.raises(UserError, match=words):
        desk.build(THIRD)
    assert desk.path.read_bytes() == merged


def test_a_missing_copy_is_named_and_discarding_gets_past_it(desk, monkeypatch):
    type_in(desk, "One.")
    shutil.rmtree(desk.build().folder / "edits/saved")
    with pytest.raises(UserError, match="discard --all"):
        desk.build()
    command(desk, monkeypatch, "discard", "--all")
    assert "One." not in desk.build().lines


def test_edits_are_listed_before_a_build_and_discarded_by_number(desk, monkeypatch):
    with desk:
        desk.add("Keywords", "One.")
        desk.retype("swings freely", "swings about")
        desk.delete("A longer string")
    assert command(desk, monkeypatch).splitlines()[:3] == [
        "   1  added      One.  [Abstract]",
        "   2  reworded   ...and swings about.  [Method]",
        "   3  deleted    A longer string gives a slower swing, whatever t...  [Conclusion]",
    ]
    command(desk, monkeypatch, "discard", "2-3")
    assert "One." in desk.build().lines and desk.line("swings freely") and desk.line("A longer string")
    with pytest.raises(UserError, match="it has 1"):
        command(desk, monkeypatch, "discard", "2")


def test_what_was_discarded_comes_back_with_its_saved_copy(desk, monkeypatch):
    type_in(desk, "One.")
    desk.build()
    command(desk, monkeypatch, "discard", "--all")
    assert desk.build().path.read_bytes() == lab_report(**SECOND)
    shutil.copy(next((desk.folder / "edits/saved").iterdir()), desk.path)
    assert "One." in paragraphs(desk.build(THIRD).path) and "593" in desk.line("We timed")


def test_a_discarded_edit_does_not_return_with_the_report_that_still_shows_it(desk, monkeypatch):
    type_in(desk, "One.")
    desk.build()
    command(desk, monkeypatch, "discard", "1")
    type_in(desk, "Two.")
    assert [desk.build().lines.count(text) for text in ("One.", "Two.")] == [0, 1]
