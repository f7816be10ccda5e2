"""What a cell holds: a number, a missing value or a word."""

import re
import unicodedata

# A float is a number that the file's format vouches for; text has yet to be interpreted.
Cell = str | float
Row = tuple[int, list[Cell]]  # with its number in the file

UNCALCULATED = "=(formula)"
RECALCULATE = (
    "has no saved value, or all the sheet's formulas give 0, as they do until they are calculated: "
    "open the workbook in a spreadsheet and save it again, or as CSV if the zeros are right"
)
_MISSING = {"", "?", "na", "n/a", "nan", "-nan", "<na>", "null", "none", "#n/a", "#name?"}
_MISSING |= {"#div/0!", "#value!", "#ref!", "#num!", "#null!", "#spill!", "#calc!"}

_PLAIN = {
    ".": re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?"),
    ",": re.compile(r"[+-]?(\d+(,\d+)?|,\d+)([eE][+-]?\d+)?"),
}
_GROUPED = {
    ".": re.compile(r"[+-]?[1-9]\d{0,2}([,'’\s])\d{3}(\1\d{3})*(\.\d+)?"),
    ",": re.compile(r"[+-]?[1-9]\d{0,2}([.'’\s])\d{3}(\1\d{3})*(,\d+)?"),
}


def number(cell: Cell, decimal: str) -> float | None:
    """The cell's value under this decimal mark, or None if it is then no number."""
    if isinstance(cell, float):
        return cell
    text = cell.replace("−", "-")
    if not _PLAIN[decimal].fullmatch(text):
        if not (grouped := _GROUPED[decimal].fullmatch(text)):
            return None
        text = text.replace(grouped[1], "")
    return float(text.replace(decimal, "."))


def is_grouped(cell: Cell, decimal: str) -> bool:
    """Whether the cell has thousands separators."""
    return isinstance(cell, str) and bool(_GROUPED[decimal].fullmatch(cell.lstrip("−")))


def is_number(cell: Cell) -> bool:
    return number(cell, ".") is not None or number(cell, ",") is not None


def is_missing(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.lower() in _MISSING


def is_word(cell: Cell) -> bool:
    return not is_missing(cell) and not is_number(cell)


def as_text(cell: Cell) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return " ".join(unicodedata.normalize("NFC", cell).split())


def folded(cell: Cell) -> str:
    """The cell's text, without the differences of case and spacing that mean nothing."""
    return as_text(cell).casefold()
