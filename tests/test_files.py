import pytest

from reportgen.errors import UserError
from reportgen.files import read_text

CHINESE = [
    "无",
    "很好",
    "sex\n" + "男\n女\n" * 9,
    "a,b\n" + "未测,25℃\n" * 9,
    "**结论：**岭回归更稳定。\n",
    '[cover]\nname = "张三"\n',
    '[style]\nsize = "小四"\n',
    "α 越大，系数越小。",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", CHINESE)
def test_short_files_as_notepad_saves_them(tmp_path, text, encoding):
    (tmp_path / "note").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_text(tmp_path / "note") == text


@pytest.mark.parametrize(
    "text", ["", "plain", 'name = "José Müller"\n', "R² isn’t everything.", "I didn’t", "Größe;Temperatur °C"]
)
def test_western_text(tmp_path, text):
    (tmp_path / "note").write_bytes(text.encode("cp1252"))
    assert read_text(tmp_path / "note") == text


@pytest.mark.parametrize(
    ("text", "encoding"), [("這次實驗讓我體會很深。", "big5"), ("面積,築年数,駅からの距離,価格", "cp932")]
)
def test_other_east_asian_systems(tmp_path, text, encoding):
    (tmp_path / "note").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "note") == text


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-16", "utf-32"])
@pytest.mark.parametrize("place", ["面积,价格\n{}", "a,b\n{}北京,上海\n"], ids=["first", "last"])
def test_a_few_words_among_many_digits(tmp_path, place, encoding):
    text = place.format("1.2345,2.345\n" * 40_000)
    (tmp_path / "table").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "table") == text


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "absent.md", tmp_path):
        with pytest.raises(UserError, match=path.name):
            read_text(path)
