import io
import zipfile

import openpyxl
import pytest

from kuwinda import KuwindaError
from kuwinda.books.class_list import read_class_list
from kuwinda.books.options import SECTION
from kuwinda.errors import collecting_warnings
from kuwinda.messages import Message

ROWS = [["Name", "Level"], ["Zoë Otieno", 2], ["José Núñez", None]]
PUPILS = [("Zoë Otieno", {"level": ["2"]}), ("José Núñez", {})]
NAMES = [name for name, _ in PUPILS]


def read(data):
    """Each pupil's name and options, and the warnings."""
    data = data.encode() if isinstance(data, str) else data
    with collecting_warnings() as warnings:
        pupils = read_class_list(data, Message("list"), SECTION)
    return [(pupil.name, pupil.options) for pupil in pupils], [*map(str, warnings)]


def workbook(*sheets):
    made = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = made.create_sheet() if number else made.active
        for row in rows:
            sheet.append(row)
    made.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_read_in_any_separator_and_encoding(separator, encoding):
    lines = (separator.join(str(cell or "") for cell in row) for row in ROWS)
    assert read("\r\n".join(lines).encode(encoding)) == (PUPILS, [])


@pytest.mark.parametrize(
    "data",
    [
        workbook(ROWS),
        workbook([["Class 4B"], [], *([None, *row] for row in ROWS)], []),
        "sep=;\nName;Level\nZoë Otieno;2,0\nJosé Núñez;",
        "Class 4B, term 2; Mrs Ali\n\nPupil's name;LEVEL (1-5)\nZoë  Otieno ; 2\n;\nJosé Núñez",
        "Pupils\nName:,Mrs Ali\nName,Level\nZoë Otieno,2\nName,Level\nJosé Núñez\nTotal,2",
        "Surname,First Name,Puzzle level\nOtieno,Zoë,2\nNúñez,José,",
        "Name,Surname,Level\nZoë,Otieno,2\nJosé Núñez,Núñez,",
        "Jina la kwanza\tJina la ukoo\tKiwango\rZoë\tOtieno\t2\rJosé\tNúñez",
        "Jina la mwanafunzi,Kiwango cha fumbo\nZoe\u0308 Otieno,2\nJosé\xa0Núñez\u200b,",
    ],
    ids=range(9),
)
def test_lists_as_teachers_keep_them_give_the_same_pupils(data):
    assert read(data) == (PUPILS, [])


@pytest.mark.parametrize(
    "text, warning",
    [
        ("Zoë Otieno\nJosé Núñez\n", None),
        ("1. Zoë Otieno\n2. José Núñez", None),
        ("1\tZoë Otieno\n2\tJosé Núñez", None),
        ("Pupils\nName\nZoë Otieno\nJosé Núñez", None),
        ("Zoë,Otieno\nJosé,Núñez", "are first and last names"),
        ("Darasa la nne\nZoë Otieno\nJosé Núñez", "row 1: 'Darasa la nne' is taken for a title"),
        ("Robins\n\nZoë Otieno\nJosé Núñez", "row 1: 'Robins' is taken for a title"),
        ("Robins\nName\nZoë Otieno\nJosé Núñez", "row 1: 'Robins' is taken for a title"),
    ],
)
def test_only_names_are_enough_and_any_guess_is_told(text, warning):
    pupils, warnings = read(text)
    assert [name for name, _ in pupils] == NAMES
    assert [warning in each for each in warnings] == [True] * bool(warning)


def test_a_name_keeps_its_comma_and_a_surname_that_it_begins_with():
    assert read("Name\nOtieno, Zoë")[0] == [("Otieno, Zoë", {})]
    assert read("Name,Surname\nAliya,Ali")[0] == [("Aliya Ali", {})]


def test_cells_may_have_labels_and_decimal_commas():
    pupils, _ = read("Jina;Picha;Braid\nLeo;Bata;0,5")
    assert pupils == [("Leo", {"picture": ["duck"], "braid": [0.5]})]


def test_other_columns_and_sheets_are_named_once():
    rows = [["No", "Name", "Language"], [1, "Leo", "Luo", "new"], [2, "Ada", "Igbo"], [3]]
    assert read(workbook(rows, ROWS)) == (
        [("Leo", {}), ("Ada", {})],
        [
            "list has several sheets, and only 'Sheet' is read",
            "list has columns that are not a pupil's options, and are left alone: "
            "'No', 'Language', D",
        ],
    )


def packed(size):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", b" " * size)
    return data.getvalue()


MISTAKES = {
    "row 5, column B: level must be": "Class 4\n\nName,Level\nAda,1\nLeo,9",
    "row 4, column B: level must be": workbook([*ROWS, ["Leo", "hard"]]),
    "row 3, column B: the name is missing": "Level,Name\n1,Ada\n2,",
    "row 2, column A: '12' is not a name": "Name\n12",
    "row 2, column A: name must be text of at most 100": "Name\n" + "a" * 101,
    "row 2, column A: a name runs over several rows": 'Name\n"Ada\nLeo\nOmar\n',
    "row 1, column C: 'Kiwango' means the same as column B": "Name,Level,Kiwango\nAda,1,2",
    "row 1, column B: no column is headed Name": "Ada,1\nLeo,2",
    "row 1, column A: no column is headed Name": "Name Level\nAda 1",
    "list has no names": "Name,Level\n",
    "has no names": "",
    "cannot be read as a table": packed(10),
    "save it as .xlsx or .csv": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0",
    "2,000 pupils": "Ada\n" * 2001,
    "10,000 rows": "\n" * 10_001,
    "400 columns": "a," * 401,
    "2,000,000 bytes": "a" * 2_000_001,
    "bytes in an unpacked workbook": packed(20_000_001),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_names_its_place_and_cause(message):
    with pytest.raises(KuwindaError) as caught:
        read(MISTAKES[message])
    assert message in str(caught.value)
    assert caught.value.option == "pupils"
