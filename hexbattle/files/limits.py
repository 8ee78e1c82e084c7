"""How much a file may hold. Each limit is far above real use, and is checked before the work."""

MEGABYTE = 2**20

FILE_BYTES = 400 * MEGABYTE
UNPACKED_BYTES = 400 * MEGABYTE
ARCHIVE_ENTRIES = 5_000

JSON_BYTES = 200 * MEGABYTE
# One letter beyond ASCII makes Python keep the whole text at two or four bytes a letter.
WIDE_JSON_BYTES = 64 * MEGABYTE
JSON_VALUES = 2_000_000
JSON_OBJECTS = 400_000  # each becomes a model, at many times the cost of a number
JSON_DEPTH = 64
NUMBER_DIGITS = 100

XML_BYTES = 30 * MEGABYTE
XML_MARKS = 600_000  # tags and attributes; a large sheet has 60,000
XML_DEPTH = 64

PICTURE_PIXELS = 16_384**2
