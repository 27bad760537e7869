"""A picture reaches the report as it looks, and with nothing else."""

import base64
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageCms
from PIL.PngImagePlugin import PngInfo

from reportgen import UserError
from reportgen.templating.metadata import without_metadata
from reportgen.templating.pictures import as_picture
from tests.support import compose, section, write

PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def noise(width=60, height=40):
    return Image.fromarray(np.random.default_rng(0).integers(0, 256, (height, width, 3), dtype="uint8"))


def saved(image, kind, **options):
    image.save(content := BytesIO(), kind, **options)
    return content.getvalue()


def pixels(content):
    return np.array(Image.open(BytesIO(content)).convert("RGB"), dtype=int)


def private(orientation=1):
    exif, texts = Image.Exif(), PngInfo()
    exif[ExifTags.Base.Make], exif[ExifTags.Base.Orientation] = "Private camera", orientation
    texts.add_text("Author", "Private name")
    texts.add_itxt("XML:com.adobe.xmp", "Private place")
    return {"exif": exif, "pnginfo": texts, "comment": b"Private remark", "xmp": b"Private place"}


@pytest.mark.parametrize("kind", ["JPEG", "MPO", "PNG", "WEBP", "TIFF", "GIF"])
def test_metadata_goes_and_every_pixel_stays(kind):
    more = {"save_all": True, "append_images": [noise()]} if kind == "MPO" else {}
    original = saved(noise(), kind, **private(), **more) + b"Private video"
    cleaned = as_picture(original, "a").image
    assert b"Private" not in cleaned and (pixels(cleaned) == pixels(original)).all()


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
@pytest.mark.parametrize("orientation", [1, 6])
def test_a_photograph_stands_upright_in_its_own_colours(kind, orientation):
    image = Image.linear_gradient("L").resize((192, 96)).convert("RGB")
    picture = as_picture(saved(image, kind, icc_profile=PROFILE, **private(orientation)), "a")
    expected = np.rot90(np.array(image), -1 if orientation == 6 else 0)
    assert b"Private" not in picture.image and abs(pixels(picture.image) - expected).max() <= 3
    assert picture.width_cm == pytest.approx(expected.shape[1] / 96 * 2.54)
    assert Image.open(BytesIO(picture.image)).info["icc_profile"] == PROFILE


@given(st.binary(min_size=1, max_size=40), st.booleans(), st.sampled_from(["L", "RGB", "CMYK"]))
def test_a_jpeg_is_the_same_whatever_its_metadata_held(secret, progressive, mode):
    image, options = noise().convert(mode), {"progressive": progressive, "restart_marker_blocks": 2}
    marked = saved(image, "JPEG", comment=b"\xff\xd9" + secret, exif=b"Exif\0\0\xff\xda" + secret, **options)
    assert without_metadata(marked + secret) == saved(image, "JPEG", **options)


def test_a_large_embedded_picture(tmp_path):
    image = saved(noise(900, 700), "PNG")
    write(
        tmp_path / "notes/reflection.md", f"![Mine](data:image/png;base64,{base64.b64encode(image).decode()})"
    )
    assert section(compose(tmp_path), "reflection").notes[0].image == image


@pytest.mark.parametrize(
    "address", ["data:image/png;base64,AAAAA", "data:image/svg+xml,x", "x" * 300 + ".png"]
)
def test_a_broken_address_names_its_line(tmp_path, address):
    write(tmp_path / "notes/reflection.md", f"Text.\n\n![]({address})")
    with pytest.raises(UserError, match=r"reflection\.md:3: .*picture"):
        compose(tmp_path)
