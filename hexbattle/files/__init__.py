"""Reading and writing files of any kind: encodings, limits, plain errors and safe writes."""

from hexbattle.files.archive import Archive, pack_archive, read_archive
from hexbattle.files.disk import patiently, read_bytes, read_json, write_safely
from hexbattle.files.formats import Migration, upgraded
from hexbattle.files.jsontext import compact_json, dump_json, parse_json
from hexbattle.files.names import naming, native, readable
from hexbattle.files.validation import dump, validate

__all__ = [
    "Archive",
    "Migration",
    "compact_json",
    "dump",
    "dump_json",
    "naming",
    "native",
    "pack_archive",
    "parse_json",
    "patiently",
    "read_archive",
    "read_bytes",
    "read_json",
    "readable",
    "upgraded",
    "validate",
    "write_safely",
]
