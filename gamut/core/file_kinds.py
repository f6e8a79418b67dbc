"""Kinds of binary file that no reader takes, so that an error can name them and give the way round."""

import re
from typing import NamedTuple

from gamut.core.errors import GamutError

GZIP_SIGNATURE = b"\x1f\x8b"
ZIP_SIGNATURE = b"PK\x03\x04"


class FileKind(NamedTuple):
    """`signature` is a regular expression for the start of such a file."""

    signature: bytes
    name: str
    way_round: str

    def refuse(self, data: bytes, file_name: str) -> None:
        """Raise the error for this kind, if the data is of it."""
        if re.match(self.signature, data, re.DOTALL):
            raise GamutError(f"{file_name} is {self.name}, which cannot be read. {self.way_round}")


_UNPACK = "Unpack it first."
_SAVE_AS_WORKBOOK = "Save it as .xlsx or CSV."
_EXPORT = "Export it as CSV."
COPY_THE_TABLE = "Copy the table into a spreadsheet, and save that."

_BINARY_KINDS = (
    FileKind(rb"\xd0\xcf\x11\xe0", "an old or password-protected Office file, such as .xls", _SAVE_AS_WORKBOOK),
    FileKind(rb"PK\x03\x04.{26}mimetype.{0,40}opendocument", "an OpenDocument file, such as .ods", _SAVE_AS_WORKBOOK),
    FileKind(ZIP_SIGNATURE, "a zip archive, and no .xlsx workbook", f"{_UNPACK} If it is a document, save it as CSV."),
    FileKind(GZIP_SIGNATURE, "compressed with gzip", _UNPACK),
    FileKind(rb"BZh[1-9]1AY", "compressed with bzip2", _UNPACK),
    FileKind(rb"\xfd7zXZ", "compressed with xz", _UNPACK),
    FileKind(rb"\x28\xb5\x2f\xfd", "compressed with Zstandard", _UNPACK),
    FileKind(rb"7z\xbc\xaf|Rar!\x1a|.{257}ustar[\x00 ]", "a 7-Zip, RAR or tar archive", _UNPACK),
    FileKind(rb"MATLAB \d\.\d MAT-file", "a MATLAB file", _EXPORT),
    FileKind(rb"\x89HDF", "an HDF5 file", _EXPORT),
    FileKind(rb"PAR1\x15|ARROW1\x00", "a Parquet or Arrow file", _EXPORT),
    FileKind(rb"RDX\d\n|X\n\x00\x00\x00", "an R data file", _EXPORT),
    FileKind(rb"<stata_dta>|\$FL[23]@", "a Stata or SPSS file", _EXPORT),
    FileKind(rb"SQLite format 3", "an SQLite database", "Export its data from the program that wrote it."),
    FileKind(rb"%PDF-", "a PDF document", COPY_THE_TABLE),
    FileKind(rb"\{\\rtf", "a document in rich text", "Save it as plain text."),
    FileKind(rb"\x89PNG|\xff\xd8\xff", "a picture", "Type the table into a spreadsheet, and save that."),
)


def refuse_binary_file(data: bytes, file_name: str = "The file") -> None:
    """Name the kind of a file that should be text, if it is a well-known other kind."""
    for kind in _BINARY_KINDS:
        kind.refuse(data, file_name)
