import codecs
import warnings

import pytest

from gamut import GamutError, GamutWarning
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
def test_unicode_is_read_exactly_and_without_a_warning(word, encoding):
    with warnings.catch_warnings(action="error"):
        for text in texts_with(word):
            assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("word", WESTERN_WORDS)
def test_latin_1_is_read_exactly(word):
    for text in texts_with(word):
        with pytest.warns(GamutWarning, match="read as Latin-1"):
            assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize(
    ("data", "shown"),
    [
        ("a,Дилемма,b".encode("cp1251"), "Äèëåììà"),
        ("a,Café,b".encode("mac-roman"), "CafŽ"),
        ("Café,".encode() + "Café".encode("latin-1"), "CafÃ"),
    ],
)
def test_text_mistaken_for_latin_1_is_shown_to_the_user(data, shown):
    with pytest.warns(GamutWarning, match=f"plays.csv is not UTF-8, .* gives '{shown}"):
        decode(data, "plays.csv")


@pytest.mark.parametrize("data", [b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE])
def test_an_empty_file_is_empty_text(data):
    assert decode(data) == ""


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("a,b".encode("utf-16-le"), "UTF-16 without a byte order mark"),
        ("é,b".encode("utf-16-be"), "UTF-16 without a byte order mark"),
        ("a,b".encode("utf-32"), "UTF-32"),
        ("a,b".encode("utf-16").removesuffix(b"\0"), "damaged"),
        (codecs.BOM_UTF8 + "Café".encode("latin-1"), "damaged"),
        ("じゃんけん、".encode("shift-jis"), "not text in UTF-8, UTF-16 or Latin-1"),
    ],
)
def test_other_bytes_are_refused_with_the_cure(data, message):
    with pytest.raises(GamutError, match=f"plays.csv .*{message}.*Save it again as UTF-8"):
        decode(data, "plays.csv")
