import zipfile

import reportgen


def test_the_zip_holds_the_report_and_all_that_its_script_needs_even_from_the_cache(folder):
    first = reportgen.build("longley", template="brief", zip=True).archive.read_bytes()
    built = reportgen.build("longley", template="brief", zip=True)
    with zipfile.ZipFile(built.archive) as archive:
        held = {name: archive.read(name) for name in archive.namelist()}
    files = [built.report, *built.script.parent.iterdir()]
    assert held == {path.relative_to(folder / "output").as_posix(): path.read_bytes() for path in files}
    assert built.archive.read_bytes() == first
    reportgen.build("longley", template="brief", settings={"split.seed": 1})
    assert not built.archive.exists()  # it would hold the older report
