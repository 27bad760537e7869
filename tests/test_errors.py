import locale
import sys

import pytest

from reportgen.errors import system_language


@pytest.mark.parametrize(
    ("platform", "system", "lang", "expected"),
    [
        ("win32", "Chinese (Simplified)_China", "en_US.UTF-8", "zh"),
        ("win32", "English_United States", "", "en"),
        ("linux", "en_US", "zh_CN.UTF-8", "zh"),
    ],
)
def test_only_on_windows_does_the_system_outrank_lang(monkeypatch, platform, system, lang, expected):
    for key in ("LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(key, raising=False)
    monkeypatch.setenv("LANG", lang)
    monkeypatch.setattr(locale, "getlocale", lambda: (system, None))
    with monkeypatch.context() as patched:
        patched.setattr(sys, "platform", platform)
        assert system_language() == expected
