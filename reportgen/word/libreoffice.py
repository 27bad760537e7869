"""Conversion through LibreOffice: a report to PDF, an old .doc form to .docx."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Literal

from reportgen.errors import UserError

TIME_LIMIT = 120  # seconds
# By default figures become JPEGs, with a haze around their lines. Bookmarks tell the headings' pages.
_ON = '{"type":"boolean","value":"true"}'
_PDF_OPTIONS = f'{{"UseLosslessCompression":{_ON},"ExportBookmarksToPDFDestination":{_ON}}}'
_FILTERS = {"pdf": f"pdf:writer_pdf_Export:{_PDF_OPTIONS}", "docx": "docx:MS Word 2007 XML"}


def find() -> Path | None:
    """The installers for Windows and macOS do not put LibreOffice on the PATH."""
    on_path = [Path(found) for name in ("soffice", "libreoffice") if (found := shutil.which(name))]
    return next((path for path in [*on_path, *_usual_places()] if path.is_file()), None)


def _usual_places() -> list[Path]:
    windows = map(os.environ.get, ("PROGRAMFILES", "PROGRAMW6432", "PROGRAMFILES(X86)"))
    programs = [Path(folder, "LibreOffice/program/soffice.exe") for folder in windows if folder]
    if sys.platform == "win32":  # where /opt and /usr would be anyone's folders on the current drive
        return [*programs, *_registered()]
    home = Path(os.path.expanduser("~"))
    return [
        *programs,
        *(root / "Applications/LibreOffice.app/Contents/MacOS/soffice" for root in (Path("/"), home)),
        *sorted(Path("/opt").glob("libreoffice*/program/soffice"), reverse=True),
        Path("/usr/lib/libreoffice/program/soffice"),
        Path("/usr/lib64/libreoffice/program/soffice"),
        Path("/snap/bin/libreoffice"),
    ]


def _registered() -> list[Path]:
    """Where the Windows installer says it went, which is often another drive."""
    if sys.platform == "win32":
        import winreg

        with suppress(OSError):
            folder = winreg.QueryValue(winreg.HKEY_LOCAL_MACHINE, r"SOFTWARE\LibreOffice\UNO\InstallPath")
            return [Path(folder, "soffice.exe")]
    return []


def convert(content: bytes, source_suffix: str, target: Literal["pdf", "docx"]) -> bytes:
    """`source_suffix` is ".docx" or ".doc"."""
    program = find()
    if program is None:
        raise UserError(
            f"LibreOffice is needed to make a .{target} file and was not found. Install it from "
            f"libreoffice.org, or open the document in Word or WPS and save it as .{target}.",
            f"生成 .{target} 文件需要 LibreOffice，但未找到。请从 libreoffice.org 安装，"
            f"或在 Word、WPS 中打开文档并另存为 .{target}。",
        )
    with tempfile.TemporaryDirectory(prefix="reportgen-", ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        source = folder / f"document.{source_suffix.lstrip('.')}"
        source.write_bytes(content)
        # With the user's own profile, an open LibreOffice window would take the job and drop it.
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        options = ["--headless", "--norestore", "--convert-to", _FILTERS[target], "--outdir"]
        _run([str(program), profile, *options, str(folder / "out"), str(source)], target)
        result = folder / "out" / f"document.{target}"
        if not result.is_file() or not result.stat().st_size:
            raise _failure(target, "could not convert the document", "无法转换该文档")
        return result.read_bytes()


def _run(command: list[str], target: str) -> None:
    quiet = subprocess.DEVNULL
    try:
        process = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
    except OSError as error:
        raise _failure(target, f"did not start ({error.strerror})", f"无法启动（{error.strerror}）") from None
    try:
        process.wait(TIME_LIMIT)
    except subprocess.TimeoutExpired:
        raise _failure(target, f"did not finish in {TIME_LIMIT} s", f"在 {TIME_LIMIT} 秒内未完成") from None
    finally:
        if process.poll() is None:  # out of time, or Ctrl+C
            _kill_tree(process)


def _kill_tree(process: subprocess.Popen[bytes]) -> None:
    """soffice is only a launcher; the work is done by its child."""
    with suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _failure(target: str, english: str, chinese: str) -> UserError:
    return UserError(
        f"LibreOffice {english}. Open the document in Word or WPS and save it as .{target}.",
        f"LibreOffice {chinese}。请在 Word 或 WPS 中打开文档并另存为 .{target}。",
    )
