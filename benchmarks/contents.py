"""How often the estimated page numbers are LibreOffice's: python -m benchmarks.contents REPORT.docx ...

Give reports that were built without --pdf.
"""

import sys
from pathlib import Path

from reportgen.word.printing import with_pdf
from tests.office import fields, part


def stored_pages(content: bytes) -> list[int]:
    return [int(number) for code, number in fields(part(content)) if code.startswith("PAGEREF")]


if __name__ == "__main__":
    errors: list[int] = []
    for path in map(Path, sys.argv[1:]):
        pairs = zip(
            stored_pages(path.read_bytes()), stored_pages(with_pdf(path.read_bytes())[0]), strict=True
        )
        errors += (found := [abs(estimate - exact) for estimate, exact in pairs])
        print(f"{path}: {found.count(0)} of {len(found)}")
    print(f"{errors.count(0)} of {len(errors)} exact; the worst is off by {max(errors)}")
