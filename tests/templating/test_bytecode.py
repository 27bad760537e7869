import pytest
from jinja2 import Environment, FileSystemBytecodeCache

from reportgen.files import bundled
from reportgen.templating import bytecode

OURS = str(bundled("templates") / "aim.md")


@pytest.fixture
def compiles(tmp_path, monkeypatch):
    """Whether a source had to be compiled."""
    monkeypatch.setattr(bytecode, "storage", lambda: FileSystemBytecodeCache(str(tmp_path)))

    def run(source, filename=OURS):
        calls = []
        code = bytecode.compiled(
            Environment(), source, filename, lambda: calls.append(1) or compile(source, filename, "eval")
        )
        assert eval(code) == int(source)
        return bool(calls)

    return run


def test_a_bundled_source_is_compiled_again_only_when_it_or_the_program_changes(compiles, monkeypatch):
    assert [compiles("1"), compiles("1"), compiles("2"), compiles("2")] == [True, False, True, False]
    monkeypatch.setattr(bytecode, "installation", lambda: "a later version")
    assert compiles("2")


def test_a_users_text_is_not_stored(compiles, tmp_path):
    assert compiles("1", "notes/reflection.md")
    assert not list(tmp_path.iterdir())


def test_a_damaged_file_does_no_harm(compiles, tmp_path):
    compiles("1")
    (stored,) = tmp_path.iterdir()
    stored.write_bytes(stored.read_bytes()[:20])
    assert compiles("1")
