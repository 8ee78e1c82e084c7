"""Parses XML that anybody may have written: no DTD, and so no entities, and limits before the work."""

from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from hexbattle.files import limits
from hexbattle.files.decoding import decode_text
from hexbattle.files.jsontext import foreign, too_large
from hexbattle.messages import Msg, Problem

_CUT_OFF = {
    expat.errors.codes[error]
    for error in (
        expat.errors.XML_ERROR_NO_ELEMENTS,
        expat.errors.XML_ERROR_UNCLOSED_TOKEN,
        expat.errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    )
}


def parse_xml(data: bytes) -> Element:
    """The root element. Tags lose their namespace."""
    if len(data) > limits.XML_BYTES:
        raise too_large(limits.XML_BYTES)
    # Every tag and every attribute has one of these, so no parsing is needed to count them.
    if data.count(b"<") + data.count(b"=") > limits.XML_MARKS:
        raise Problem(Msg("The file holds more than the limit of {limit} values.", limit=limits.XML_MARKS))
    # Given text, the parser ignores the encoding that the file declares, which editors leave stale.
    text = decode_text(data).strip()
    if not text.startswith("<"):
        raise Problem(foreign() if text else Msg("The file is empty."))

    tree, parser = _Tree(), expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse_dtd
    parser.StartElementHandler, parser.EndElementHandler = tree.start, tree.end
    parser.CharacterDataHandler = tree.builder.data
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        if error.code in _CUT_OFF:
            raise Problem(
                Msg("The file is cut off: it ends too early, at byte {size}.", size=len(data))
            ) from None
        place = {"line": error.lineno, "column": error.offset + 1}
        raise Problem(
            Msg("The file is damaged: its XML has a mistake at line {line}, column {column}.", **place)
        ) from None
    return tree.builder.close()


def _refuse_dtd(*_: object) -> None:
    raise Problem(
        Msg("The file has a DTD (<!DOCTYPE>), which is unsafe to read. No character sheet has one.")
    )


class _Tree:
    def __init__(self) -> None:
        self.builder = TreeBuilder()
        self._depth = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > limits.XML_DEPTH:
            raise Problem(
                Msg("The file is nested deeper than the limit of {limit} levels.", limit=limits.XML_DEPTH)
            )
        self.builder.start(tag.rpartition(":")[2], attributes)

    def end(self, tag: str) -> None:
        self._depth -= 1
        self.builder.end(tag.rpartition(":")[2])
