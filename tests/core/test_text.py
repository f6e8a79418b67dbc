import codecs

import pytest

from gamut import GamutError
from gamut.core.text import decode

WESTERN_WORDS = ["Café", "créé", "ÉTÉ", "ß", "€10", "£5", "½", "“x”", "¿Qué?"]
OTHER_WORDS = ["plain", "Łódź", "Δ", "→", "Дилемма", "囚徒困境", "😀", "encoding=cp1252 é"]
LAYOUTS = [
    "{}",
    "{};A;B\n1;2;3\n",
    "##########\n# {} #\n##########\n2\n2 2\n1.5 -2.5 3.0 4 5 6 7 8\n",
    "# {}\r\n(1, 2) (3, 4)\r\n",
    "1.0 -1.0\n" * 2000 + "{}",
]
"""Short words among numbers and punctuation, which mislead a ranking of encodings that expects prose."""


def texts_with(word):
    """Of odd and of even length, since almost any even number of bytes is valid UTF-16."""
    return [layout.format(word) + ending for layout in LAYOUTS for ending in ("", "\n")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("word", [*WESTERN_WORDS, *OTHER_WORDS])
def test_unicode_is_read_exactly(word, encoding):
    for text in texts_with(word):
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("word", [*WESTERN_WORDS, *OTHER_WORDS])
def test_utf_16_needs_no_mark_where_a_file_opens_with_ascii(word, encoding):
    for opening in ("NFG 1 R ", "2\n2 2\n1 2\n", "dataset_id,", "########"):
        assert decode((opening + word).encode(encoding)) == opening + word


@pytest.mark.parametrize("word", WESTERN_WORDS)
def test_latin_1_is_read_exactly(word):
    for text in texts_with(word):
        assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("byte", [0x81, 0x8D, 0x8F, 0x90, 0x9D])
def test_latin_1_has_the_bytes_that_windows_lacks(byte):
    for text in texts_with(f"é{chr(byte)}"):
        assert decode(text.encode("latin-1")) == text


@pytest.mark.parametrize("data", [b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE])
def test_an_empty_file_is_empty_text(data):
    assert decode(data) == ""


@pytest.mark.parametrize(
    "data",
    [
        "a,b".encode("utf-32"),
        "a,b".encode("utf-32-be"),
        "a,b".encode("utf-16").removesuffix(b"\0"),
        b"1 2 3 4\n" + bytes(512),
        codecs.BOM_UTF8 + "Café".encode("latin-1"),
    ],
)
def test_other_bytes_are_refused_with_the_cure(data):
    with pytest.raises(GamutError, match=r"plays\.csv is damaged, or is not text .* Save it again as UTF-8"):
        decode(data, "plays.csv")
