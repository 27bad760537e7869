import pytest

from tests.forms.making import fill_file, form_bytes


@pytest.fixture
def fill(tmp_path):
    def filled(*blocks, header=None, **choices):
        path = tmp_path / "form.docx"
        path.write_bytes(form_bytes(*blocks, header=header))
        return fill_file(path, **choices)

    return filled
