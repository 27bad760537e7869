"""A report as a PDF, and the exact page numbers that making it gives the contents list."""

import re
from io import BytesIO

import docx

from reportgen.word.contents import own_contents
from reportgen.word.libreoffice import convert
from reportgen.word.markup import W
from reportgen.word.saving import to_bytes


def with_pdf(content: bytes) -> tuple[bytes, bytes]:
    """The report, with the page numbers of its PDF stored in its contents list, and that PDF."""
    document = docx.Document(BytesIO(content))
    if (control := own_contents(document)) is None:
        return content, convert(content, ".docx", "pdf")
    # LibreOffice leaves a TOC field as it is, but computes the PAGEREF fields outside one.
    for run in [mark.getparent() for mark in control.iter(W + "fldChar", W + "instrText")]:
        if run.getparent().tag == W + "p":
            run.getparent().remove(run)
    pdf = convert(to_bytes(document), ".docx", "pdf")

    document, pages = docx.Document(BytesIO(content)), bookmark_pages(pdf)
    links = [link for link in own_contents(document).iter(W + "hyperlink") if link.get(W + "anchor") in pages]
    found = [(pages[link.get(W + "anchor")], list(link.iter(W + "t"))[-1]) for link in links]
    # The cover and the contents are not counted, and the first heading's page is known for sure.
    front = found[0][0] - int(found[0][1].text) if found else 0
    for page, number in found:
        number.text = str(page - front)
    return to_bytes(document), pdf


def bookmark_pages(pdf: bytes) -> dict[str, int]:
    """From LibreOffice's named destinations, which it writes uncompressed."""
    tree = re.search(rb"/Type/Pages\b.*?/Kids\[([^]]*)]", pdf, re.DOTALL)
    order = {page: n for n, page in enumerate(re.findall(rb"(\d+) 0 R", tree[1] if tree else b""), 1)}
    places = re.findall(rb"/(?:_|#?5F)(Toc\d+)\[(\d+) 0 R", pdf)
    return {f"_{name.decode()}": order[page] for name, page in places if page in order}
