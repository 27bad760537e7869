"""Our paragraphs keep the student's words and take the new numbers; what cannot be updated is marked."""

import pytest

from tests.edits.desk import FIRST, THIRD
from tests.office import W

FLIPPED = {"verdict": "is far longer than theory predicts"}


def test_their_words_stay_and_the_numbers_follow_the_data(desk):
    with desk:
        desk.retype("We timed", "My partner and I counted")
    assert desk.build().line("partner") == (
        "My partner and I counted 427 swings of a pendulum in the hall. "
        "The mean period is 1.538 s, which agrees well with theory."
    )
    assert desk.comments == {} and "1 reworded" in desk.said


def test_numbers_are_followed_when_a_sentence_is_turned_round(desk):
    with desk:
        desk.find("We timed").text = "With a period of 1.462 s, 311 swings took me 5 minutes."
    assert desk.build().line("took me") == "With a period of 1.538 s, 427 swings took me 5 minutes."


def test_a_sentence_that_changed_in_meaning_keeps_their_text_and_gets_ours_as_a_comment(desk):
    with desk:
        desk.retype("agrees well", "agrees nicely")
    line = desk.build(**FLIPPED).line("nicely")
    assert "427 swings" in line and "1.462 s, which agrees nicely" in line
    assert "The mean period is 1.538 s, which is far longer than theory predicts." in desk.comments[line]
    assert "comments (1)" in desk.said and "We timed 427" in desk.said


def test_a_sentence_that_they_left_alone_takes_the_new_meaning(desk):
    with desk:
        desk.find("We timed").add_run(" I was pleased.")
    line = desk.build(**FLIPPED).line("pleased")
    assert line.endswith("1.538 s, which is far longer than theory predicts. I was pleased.")
    assert "still fit" in desk.comments[line]


def test_a_word_typed_before_a_sentence_that_is_rewritten_whole_stays(desk):
    with desk.build(FIRST, notes=["It went well. Nothing broke."]):
        desk.retype("Nothing", "Luckily Nothing")
    assert desk.build(notes=["It went well.Two strings snapped"]).lines[-1].count("Luckily") == 1


def test_a_comment_stays_current_until_it_is_deleted_and_returns_with_new_results(desk):
    with desk:
        desk.retype("agrees well", "agrees nicely")
    with desk.build(**FLIPPED):
        desk.add("Keywords", "Another round.")
    assert ["1.671" in text for text in desk.build(THIRD, **FLIPPED).comments.values()] == [True]
    with desk:
        for mark in list(
            desk.document.element.iter(W + "commentRangeStart", W + "commentRangeEnd", W + "commentReference")
        ):
            mark.getparent().remove(mark)
    assert desk.build(THIRD, **FLIPPED).comments == {}
    assert ["1.538" in text for text in desk.build(**FLIPPED).comments.values()] == [True]


@pytest.mark.parametrize("results", [FIRST, THIRD])
def test_a_result_that_was_typed_over_in_a_table_is_marked(desk, results):
    with desk:
        desk.retype("104.462", "99.9")
    assert f"{103 + float(results['period']):.3f}" in desk.build(results).comments["99.9"]


def test_a_rounded_result_is_marked_only_once_it_is_wrong(desk):
    with desk:
        desk.retype("1.462 s", "1.46 s")
    assert desk.build(FIRST).comments == {}
    assert "1.538" in desk.build().comments[desk.line("1.46 s")]


def test_a_result_quoted_in_their_own_paragraph_is_marked_and_not_changed(desk):
    mine = "I think 311 is plenty, and 1.46 is close; it took 5 minutes."
    with desk:
        desk.add("Keywords", mine)
    assert desk.build().comments[mine].splitlines()[1:] == ["311 → 427", "1.46 → 1.538"]
    with desk:
        desk.add("Keywords", "Another round.")
    assert desk.build(THIRD).comments[mine].splitlines()[1:] == ["311 → 593", "1.46 → 1.671"]
    assert desk.build(FIRST).comments == {}


def test_both_halves_of_a_split_paragraph_are_updated(desk):
    with desk:
        first, second = desk.find("We timed").text.split(" The mean")
        desk.find("We timed").text = first
        desk.add("We timed", "The mean" + second, "Report Body")
    assert desk.build().line("We timed") == "We timed 427 swings of a pendulum in the hall."
    assert desk.after("We timed") == "The mean period is 1.538 s, which agrees well with theory."
    assert desk.comments == {}


def test_joined_paragraphs_are_both_updated(desk):
    with desk:
        desk.delete(fading := desk.find("fades"))
        desk.find("We timed").add_run(" " + fading.text)
    assert desk.build().line("fades").startswith("We timed 427") and "227 seconds" in desk.line("fades")


def test_a_reworded_paragraph_that_is_gone_stays_once_even_when_it_returns(desk):
    with desk:
        desk.retype("because of the air", "because of the air, I suppose")
    assert "no longer" in desk.build(damping=False).comments[desk.line("I suppose")]
    with desk:
        desk.add("Keywords", "Another round.")
    assert "no longer" in desk.build(damping=False).comments[desk.line("I suppose")]
    assert "227 seconds" in desk.build().comments[desk.line("fades")]


def test_formatting_stays_on_the_new_number(desk):
    with desk:
        desk.select("311 swings").bold = True
        desk.find("We timed").alignment = 1
    with desk.build():
        paragraph = desk.find("We timed")
        assert "".join(run.text for run in paragraph.runs if run.bold) == "427 swings"
        assert paragraph.alignment == 1


def test_the_date_on_the_cover_is_theirs_to_change(desk):
    with desk:
        desk.retype("2025-03-01", "2025-03-09")
    assert "2025-03-09" in desk.build().lines and desk.comments == {}
