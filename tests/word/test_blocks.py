import pytest

from reportgen.document import Code, Equation, ItemList, Math, Paragraph, Quote, Reference, Source, Text
from reportgen.errors import UserError
from tests.office import W, fields, paragraphs, part, rendered_text, text_of
from tests.word.trees import every_block, figure, prose, table, written


def code_lines(content):
    return part(content).findall(f".//{W}pStyle[@{W}val='ReportCode']/../..")


def test_captions_and_references_store_their_numbers():
    found = fields(part(written(figure(), figure(caption=""), *every_block())))
    counted = [(code.split()[1], stored) for code, stored in found if code.startswith("SEQ")]
    assert counted == [("Figure", "1"), ("Equation", "1"), ("Figure", "2"), ("Table", "1")]
    assert [stored for code, stored in found if code.startswith("REF")] == ["Figure 2", "Table 1", "1", "[1]"]


def test_references_and_lists_read_right_once_recomputed():
    text = " ".join(rendered_text(written(*every_block(), *every_block())).split())
    assert "See Figure 2; Table 2; Equation (2); [2];" in text and "[2] Horologium" in text
    assert text.count("3. outer one a) inner one b) inner two 4. outer two") == 2


def test_a_reference_to_an_uncaptioned_figure_is_refused():
    picture = figure(caption="")
    with pytest.raises(UserError, match="Give it a caption"):
        written(picture, Paragraph([Reference("figure", picture)]))


@pytest.mark.parametrize(("before", "raised"), [("最早提出", True), ("见文献", False)])
def test_a_chinese_citation_is_raised_unless_it_is_part_of_the_sentence(before, raised):
    source = Source([Text("书")], "book")
    root = part(written(Paragraph([Text(before), Reference("book", source)]), source, language="zh"))
    assert (root.find(f".//{W}vertAlign") is not None) == raised


def test_only_chinese_punctuation_is_sent_to_the_chinese_font():
    root = part(written(prose("取“α”——Cook’s距离……"), prose("“English”"), language="zh"))
    assert [text_of(run) for run in root.findall(f".//{W}rFonts[@{W}hint]/../..")] == ["“", "”——", "……"]


def test_a_formula_is_spaced_from_chinese_characters_but_not_from_punctuation():
    content = written(Paragraph([Text("设"), Math("x"), Text("，得")]), language="zh")
    assert "设\u2009，得" in paragraphs(content)


def test_text_stays_text_without_its_control_characters():
    assert '<w:b/> & "{n}"' in paragraphs(written(prose('<w:b/>\x00 &\x1b "{n}"\ud800')))


@pytest.mark.parametrize(
    ("address", "linked"),
    [("https://example.org/a b?x=1&y=中", True), ("file:///c:/run.exe", False), ("http://[", False)],
)
def test_only_web_and_mail_addresses_become_links(address, linked):
    root = part(written(Paragraph([Text("here", link=address)])))
    assert "here" in text_of(root) and (root.find(f".//{W}hyperlink") is not None) == linked


@pytest.mark.parametrize(("width", "height"), [(40, 10), (10, 80)])
def test_a_large_picture_is_scaled_to_the_page(width, height):
    extent = part(written(figure(width_cm=width, height_cm=height))).find(".//{*}extent")
    shown_width, shown_height = (int(extent.get(side)) / 360000 for side in ("cx", "cy"))
    assert shown_width < 16.01 and shown_height < 22
    assert shown_width / shown_height == pytest.approx(width / height)


@pytest.mark.parametrize("language", ["python", "no-such-language", ""])
def test_code_keeps_its_lines_and_indentation(language):
    lines = code_lines(written(Code('if x:\n\ty = """a\n\nb"""  # <c>\n', language)))
    assert list(map(text_of, lines)) == ["if x:", '    y = """a', "", 'b"""  # <c>']


@pytest.mark.parametrize("greyscale", [False, True])
def test_code_is_coloured_unless_greyscale(greyscale):
    (line,) = code_lines(written(Code("return 1  # one", "Python"), greyscale=greyscale))
    colours = [colour.get(W + "val") for colour in line.iter(W + "color")]
    assert colours and all(colour == colour[:2] * 3 for colour in colours) == greyscale


def test_an_equation_does_not_merge_with_the_table_after_it():
    body = part(written(Equation("x", ""), table(["a"], ["b"], caption="")))[0]
    assert [element.getnext().tag for element in body.findall(W + "tbl")] == [W + "p"] * 2


def test_deep_nesting_leaves_room_for_the_text():
    block = prose("deep")
    for _ in range(20):
        block = ItemList([[Quote([block])]], ordered=False)
    assert max(int(indent.get(W + "left")) for indent in part(written(block)).iter(W + "ind")) < 7500


def test_chinese_captions_count_under_words_chinese_labels():
    found = fields(part(written(*every_block(), language="zh")))
    assert [code.split()[1] for code, _ in found if code.startswith("SEQ")] == ["公式", "图", "表"]


def test_a_task_has_a_box_for_its_bullet_or_after_its_number():
    items, tasks = [[prose("done")], [prose("open")], [prose("plain")]], {0: True, 1: False}
    text = rendered_text(written(ItemList(items, False, tasks=tasks), ItemList(items, True, tasks=tasks)))
    assert "☑done☐open•plain1.☑done2.☐open3.plain" in "".join(text.split())


@pytest.mark.parametrize("lengths", [[40], [40, 3]])
def test_the_last_dozen_lines_of_code_share_a_page(lengths):
    lines = code_lines(written(*(Code("x = 1\n" * length) for length in lengths)))
    kept = [line.find(f".//{W}keepNext") is not None for line in lines]
    assert kept[-13:] == [False, *[True] * 11, False]
