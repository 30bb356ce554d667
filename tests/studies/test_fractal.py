import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFilter

from goalie.errors import GoalieError
from goalie.studies.fractal import comparison
from goalie.studies.fractal.codec import HEADER, MAGIC, decode, encode
from goalie.studies.fractal.comparison import psnr, reproduce_fractal
from goalie.studies.fractal.entropy import Coder
from goalie.studies.fractal.pictures import decode_file, encode_file, open_picture
from goalie.studies.fractal.quadtree import by_quad_q, by_trying

STORED = Path(__file__).parents[1] / "data" / "v1/discs.gqf"


def discs(width, height, mode="L"):
    picture = Image.linear_gradient("L").resize((width, height)).convert("RGB")
    for n in range(1, 13):
        x, y, radius = n * 37 % width, n * 53 % height, 5 + n * 7 % 23
        ImageDraw.Draw(picture).ellipse((x - radius, y - radius, x + radius, y + radius), (n * 20, n * 90 % 256, 128))
    return picture.filter(ImageFilter.GaussianBlur(1)).convert(mode)


def sealed(data):
    return data + struct.pack("<I", zlib.crc32(data))


@pytest.mark.parametrize("partition", [by_quad_q, by_trying])
@pytest.mark.parametrize(("size", "mode"), [((128, 96), "L"), ((301, 7), "L"), ((67, 259), "RGB")])
def test_a_picture_of_any_size_comes_back(size, mode, partition):
    picture = discs(*size, mode)
    copy = decode(encode(picture, 4, partition=partition))
    assert (copy.size, copy.mode) == (size, mode)
    assert psnr(picture, copy) > 33


@pytest.mark.parametrize("size", [(1, 1), (300, 200)])
@pytest.mark.parametrize("grey", [0, 77, 255])
def test_a_flat_picture_is_exact_and_tiny(size, grey):
    data = encode(Image.new("L", size, grey))
    assert decode(data).getextrema() == (grey, grey)
    assert len(data) < 50


def test_more_error_gives_a_smaller_file():
    picture = discs(128, 128)
    fine, coarse = encode(picture, 2), encode(picture, 16)
    assert len(fine) > 2 * len(coarse)
    assert psnr(picture, decode(fine)) > psnr(picture, decode(coarse)) + 4


def test_a_stored_file_of_version_1_still_decodes():
    assert psnr(discs(90, 70, "RGB"), decode(STORED.read_bytes())) > 32


@settings(max_examples=60)
@given(st.lists(st.integers(-(2**22), 2**22) | st.integers(-2, 2), max_size=300))
def test_the_entropy_coder_loses_nothing(values):
    writer = Coder()
    writer.code("a", values, is_signed=True)
    assert Coder(writer.written()).code("a", [0] * len(values), is_signed=True).tolist() == values


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:-9], "cut short"),
        (lambda data: data[:5], "cut short"),
        (lambda data: b"\x89PNG" + data, "no fractal file"),
        (lambda data: data[:3] + b"\x09" + data[4:], "version 9.*upgrade"),
        (lambda data: sealed(HEADER.pack(MAGIC, 1, 10**9, 10**9, 1, 800)), "outside the limits"),
        (lambda data: sealed(HEADER.pack(MAGIC, 1, 1, 10**8, 1, 800)), "outside the limits"),
        (lambda data: sealed(HEADER.pack(MAGIC, 1, 9000, 9000, 1, 800) + data[HEADER.size : 200]), "ends too soon"),
    ],
)
def test_a_bad_file_is_refused_with_the_reason(spoil, message):
    with pytest.raises(GoalieError, match=message):
        decode(spoil(STORED.read_bytes()))


@settings(max_examples=60)
@given(st.binary(max_size=3000))
def test_any_stream_gives_a_picture_or_a_clear_error(stream):
    try:
        assert decode(sealed(HEADER.pack(MAGIC, 1, 40, 40, 1, 800) + stream)).size == (40, 40)
    except GoalieError as error:
        assert "damaged" in str(error)


def test_pictures_as_people_save_them(tmp_path, caplog):
    Image.fromarray(np.full((4, 6), 257 * 100, np.uint16)).save(tmp_path / "deep.png")
    assert open_picture(tmp_path / "deep.png").getextrema() == (100, 100)
    Image.new("RGBA", (4, 6), (0, 0, 0, 0)).save(tmp_path / "clear.png")
    assert open_picture(tmp_path / "clear.png").getpixel((0, 0)) == (255, 255, 255)
    assert "laid on white" in caplog.text
    (turned := Image.Exif())[0x0112] = 6
    Image.new("CMYK", (4, 6)).save(tmp_path / "turned.jpg", exif=turned)
    assert open_picture(tmp_path / "turned.jpg").size == (6, 4)


def png(bits, pixels, transparent=()):
    """One row, at depths that Pillow cannot write."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    colour_type = {1: 0, 2: 4, 3: 2, 4: 6}[len(pixels[0])]
    row = np.packbits([int(digit) for value in np.ravel(pixels) for digit in f"{value:0{bits}b}"]).tobytes()
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", len(pixels), 1, bits, colour_type, 0, 0, 0))
    shade = chunk(b"tRNS", np.array(transparent, ">u2").tobytes()) if transparent else b""
    return b"\x89PNG\r\n\x1a\n" + header + shade + chunk(b"IDAT", zlib.compress(b"\0" + row)) + chunk(b"IEND", b"")


def tiff(red, green, blue):
    """One pixel, of 16 bits a channel."""
    tags = {256: 1, 257: 1, 258: 16, 262: 2, 273: 8, 277: 3, 279: 6}
    entries = b"".join(struct.pack("<HHII", tag, 3, 1, value) for tag, value in tags.items())
    return b"II*\0" + struct.pack("<I4H", 14, red, green, blue, len(tags)) + entries + bytes(4)


DEEP, CLEAR = "deep pixels", "laid on white"
DARK, MID, WHITE = (0x1388,) * 3, (0x8888,) * 3, [255] * 3


@pytest.mark.parametrize(
    ("data", "pixels", "notices"),
    [
        pytest.param(png(8, [(1, 2, 3)]), [[1, 2, 3]], [], id="nothing lost"),
        pytest.param(png(16, [MID]), [[136] * 3], [DEEP], id="deep colour"),
        pytest.param(png(16, [(*MID, 65535)]), [[136] * 3], [DEEP], id="deep colour with alpha"),
        pytest.param(png(16, [DARK, MID], DARK), [WHITE, [136] * 3], [DEEP, CLEAR], id="deep colour with a shade"),
        pytest.param(png(16, [(5000,), (5001,)], (5000,)), [255, 19], [DEEP, CLEAR], id="deep grey with a shade"),
        pytest.param(png(16, [(5000, 0), (5000, 65535)]), [255, 19], [DEEP, CLEAR], id="deep grey with alpha"),
        pytest.param(png(8, [(5,), (2,)], (5,)), [255, 2], [CLEAR], id="grey with a shade"),
        pytest.param(png(4, [(5,), (2,)], (5,)), [255, 34], [CLEAR], id="16 greys with a shade"),
        pytest.param(png(2, [(1,), (2,)], (1,)), [255, 170], [CLEAR], id="4 greys with a shade"),
        pytest.param(tiff(*MID), [[136] * 3], [DEEP], id="deep TIFF"),
        pytest.param(b"P6 1 1 65535 " + b"\x88" * 6, [[136] * 3], [DEEP], id="deep PPM"),
    ],
)
def test_whatever_a_picture_loses_is_said(data, pixels, notices, tmp_path, caplog):
    (tmp_path / "picture").write_bytes(data)
    assert np.asarray(open_picture(tmp_path / "picture")).tolist() == [pixels]
    assert len(caplog.messages) == len(notices)
    assert all(notice in caplog.text for notice in notices)


@pytest.mark.parametrize("ending", ["bmp", "gif", "ico", "jpg", "pcx", "ppm", "sgi", "tga", "tif", "webp"])
def test_an_ordinary_picture_draws_no_notice(ending, tmp_path, caplog):
    discs(32, 32, "RGB").save(tmp_path / f"picture.{ending}")
    assert open_picture(tmp_path / f"picture.{ending}").mode == "RGB"
    assert not caplog.messages


def test_files_round_trip_and_none_is_overwritten(tmp_path):
    image, file = tmp_path / "in.png", tmp_path / "in.gqf"
    discs(50, 40, "P").save(image)
    assert encode_file(image, file)["bytes"] == file.stat().st_size
    assert decode_file(file, tmp_path / "out.PNG")["is_colour"]
    with pytest.raises(GoalieError, match="exists"):
        decode_file(file, image)
    with pytest.raises(GoalieError, match="cannot read the picture"):
        encode_file(file, tmp_path / "again.gqf")


def test_the_comparison_finds_a_crossover(tmp_path, monkeypatch):
    monkeypatch.setattr(comparison, "ERRORS", (1, 4, 16))
    monkeypatch.setattr(comparison, "TIMINGS", 1)
    discs(256, 256).save(tmp_path / "discs.png")
    assert reproduce_fractal([tmp_path / "discs.png"]).figures["pictures"][0]["crossover"] < 100


@pytest.mark.parametrize("rms", [2, 8])
def test_a_few_busy_blocks_among_plain_ones_are_split(rms):
    squares = ((np.indices((200, 200)) // 25).sum(axis=0) % 2 * 255).astype(np.uint8)
    for picture in (Image.fromarray(squares).filter(ImageFilter.GaussianBlur(0.6)), discs(256, 256)):
        learned, tried = (psnr(picture, decode(encode(picture, rms, partition=how))) for how in (by_quad_q, by_trying))
        assert learned > tried - 3
