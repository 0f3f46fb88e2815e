import io
import re
import zipfile
from itertools import product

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


def test_a_name_keeps_a_surname_that_it_begins_with():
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
            "list has columns that are left alone: 'No', 'Language', D",
        ],
    )


@pytest.mark.parametrize(
    "data, names",
    [
        ("No,Student Last,Student First Middle\n1,LIND,MAJA EVA", "MAJA EVA LIND"),
        ("Name,Level\nMax,1\nJumla Said,1\n\nTeacher: Class 4B,\nAverage,2", "Max|Jumla Said"),
        ("Name\nClass 4B\nAda\nGirls\nZoe\nJumla ya wanafunzi 2\nPrinted 3/4/2026", "Ada|Zoe"),
        ('Student,ID,Quiz\n    Points Possible,,10\n"Li, Ada",7,9\n"Student, Test",8,', "Ada Li"),
        ("No,Name,Mark\n1,Ada,5\n,Leo,7\n,Subject position,2\n,Number on roll,2", "Ada|Leo"),
        ("Nom;Prénom\nDUPONT;Éloïse", "Éloïse DUPONT"),
        ("Name,Level\nAda,1\n#N/A,#N/A\n#REF!,2", "Ada"),
        ("First name,Last name\nPage,Otieno\n#N/A,#N/A", "Page Otieno"),
        (
            "Name\nMwangi, Amani\nKing, Leo, Jr.\nAda Li, III",
            "Amani Mwangi|Leo King Jr.|Ada Li, III",
        ),
        ("Mwangi, Amani\nOtieno, Zoë", "Amani Mwangi|Zoë Otieno"),
        ('"Mwangi, Amani"\n"Otieno, Zoë"', "Amani Mwangi|Zoë Otieno"),
        ("Amani, Leo, Zoë Otieno and Ida", "Amani|Leo|Zoë Otieno|Ida"),
        ("Amani Mwangi,Leo Otieno,", "Amani Mwangi|Leo Otieno"),
        ("Mwangi, Amani; Li, Ada", "Amani Mwangi|Ada Li"),
        ("Amani,F\nLeo,M", "Amani|Leo"),
        ("Amani, F\nLeo, M", "Amani|Leo"),
        ("Name\nAmani,F\nLeo,M", "Amani|Leo"),
        ("1,Amani,Li,girl\n2,Leo,Otieno,boy", "Amani Li|Leo Otieno"),
        ("Leo 1\nLeo 2\nAda 1", "Leo 1|Leo 2|Ada 1"),
        ("Name\nNg'ang'a\nAnne-Marie (Annie)\nНаталья Li\n山田ゆき", None),
        ("Name\nИван\nМария".encode("cp1251"), "Иван|Мария"),
        ("Name\nΓιώργος\nΜαρία".encode("cp1253"), "Γιώργος|Μαρία"),
        ("Name\nHélène\nJosé".encode("cp1252"), "Hélène|José"),
        (workbook([["Exported from school"], ["Exported on 2019-04-23"]], ROWS), "|".join(NAMES)),
        (workbook([], ROWS), "|".join(NAMES)),
    ],
    ids=range(25),
)
def test_no_pupil_is_lost_invented_or_garbled(data, names):
    found = [name for name, _ in read(data)[0]]
    assert found == (names.split("|") if names else data.splitlines()[1:])


def test_western_lists_are_never_taken_for_greek_or_cyrillic():
    accented = [
        "Zoë",
        "José",
        "Núñez",
        "Hélène",
        "François",
        "Søren",
        "Åsa",
        "Müller",
        "Chloé",
        "João",
        "Siobhán",
    ]
    for first, second in product(accented, ["Otieno", "Mary", "André"]):
        data = f"Name;Level\r\n{first} {second};2".encode("cp1252")
        assert read(data)[0] == [(f"{first} {second}", {"level": ["2"]})]


@pytest.mark.parametrize(
    "header", ["Quiz", "Trail", "Level", "Caption", "Picture", "Mask", "Style"]
)
@pytest.mark.parametrize("marks", [("85", "92"), ("7.5", "abs"), ("8/10", ""), ("B+", "70%")])
def test_a_column_of_marks_is_no_option(header, marks):
    pupils, warnings = read(f"Name,{header}\nAda,{marks[0]}\nLeo,{marks[1]}")
    assert pupils == [("Ada", {}), ("Leo", {})]
    assert warnings == [f"list has columns that are left alone: '{header}'"]


def test_hidden_rows_and_formatted_empty_ones_are_no_pupils():
    made = openpyxl.Workbook()
    for row in [*ROWS[:2], ["Left School", 1], ROWS[2]]:
        made.active.append(row)
    made.active.row_dimensions[3].hidden = True
    for number in range(5, 10_050):
        made.active.cell(number, 1).number_format = "@"
    made.save(data := io.BytesIO())
    assert read(data.getvalue()) == (PUPILS, ["list has hidden rows, which are left out: 1"])


def edited(data, part, old, new):
    """A workbook with a pattern replaced in some of its parts."""
    source = zipfile.ZipFile(io.BytesIO(data))
    with zipfile.ZipFile(result := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            text = source.read(name)
            archive.writestr(name, re.sub(old, new, text) if part in name else text)
    return result.getvalue()


def test_other_sheets_are_mentioned_though_none_states_its_size():
    data = edited(workbook(ROWS, ROWS), "sheet", b"<dimension[^>]*>", b"")
    assert read(data) == (PUPILS, ["list has several sheets, and only 'Sheet' is read"])


def packed(size):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", b" " * size)
    return data.getvalue()


MISTAKES = {
    "row 5, column B: level must be": "Class 4\n\nName,Level\nAda,1\nLeo,9",
    "row 4, column B: level must be": workbook([*ROWS, ["Leo", "tricky"]]),
    "row 3, column B: the name is missing": "Level,Name\n1,Ada\n2,",
    "row 2, column A: '12' is not a name": "Name\n12",
    "row 2, column A: name must be text of at most 100": "Name\n" + "a" * 101,
    "row 2, column A: a name runs over several rows": 'Name\n"Ada\nLeo\nOmar"\n',
    "row 2: a quotation mark is left open": 'Name,Notes\nAda,"shy\nLeo,ok\nZoe,ok\n',
    "row 3: a quotation mark is left open": 'Name,Notes\nAda,\nLeo,"shy\nZoe,"loud\nIda,',
    "row 2, column A: '£ukasz' seems to have lost": "Name\nŁukasz\nZoe".encode("cp1250"),
    "'Ma³gorzata' seems to have lost": "Name\nMałgorzata".encode("cp1250"),
    "'ZoÃ«' seems to have lost": "Name\nZoÃ«",
    "'Zoл' seems to have lost": "Name\nZoл",
    "'?ukasz' seems to have lost": "Name\n?ukasz",
    "save the file as .xlsx or as CSV UTF-8": "Name\n王伟\n李娜".encode("gbk"),
    "lost its letters": "Name\nمحمد\nفاطمة".encode("cp1256"),
    "check its spelling": "Name\nשרה\nדוד".encode("cp1255"),
    "row 2, column B: the cell's formula gives #REF!": "Name,Caption\nAda,#REF!",
    "whether 'Amani' is a title or a pupil": "Amani\n\nLeo\nZoe",
    "so 'Red' has no meaning": "Ada,Red\nLeo,Blue\nZoe,Red\nIda,Blue",
    "with the sheet 'Sheet' open": workbook([["Ada"], ["Leo"]], ROWS),
    "row 2, column B: level must be": "Name,Level\nAda,9",
    "row 1, column C: 'Kiwango' means the same as column B": "Name,Level,Kiwango\nAda,1,2",
    "row 1, column B: no column is headed Name": "Ada,1\nLeo,2",
    "row 1, column A: no column is headed Name": "Name Level\nAda 1",
    "so 'Boys' has no meaning": "Boys,Girls\nBen,Amy\nCal,Di",
    "put all the names in one column": "No,Name,No,Name 2\n1,Amy,3,Cal\n2,Ben,4,Di",
    "whether 'Prepared by Ali' is a pupil": "No,Name\n1,Amy\n2,Ben\n\n,Prepared by Ali",
    "list has no names": "Name,Level\n",
    "has no names": "",
    "cannot be read as a table": packed(10),
    "save it as .xlsx or .csv": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0",
    "2,000 pupils": "Ada\n" * 2001,
    "10,000 rows": "a\n" * 10_001,
    "400 columns": "a," * 401,
    "2,000,000 bytes": "a" * 2_000_001,
    "60,000 styles": edited(
        workbook(ROWS), "styles", b"</cellXfs>", b"<xf/>" * 10**5 + b"</cellXfs>"
    ),
    "400,000 rows, cells": edited(workbook(ROWS), "sheet", b"</row>", b"<c/>" * 10**6 + b"</row>"),
    "list cannot be read": edited(
        workbook(ROWS), "sheet1", b"<worksheet", b"<!DOCTYPE a><worksheet"
    ),
    "bytes in an unpacked workbook": packed(20_000_001),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_names_its_place_and_cause(message):
    with pytest.raises(KuwindaError) as caught:
        read(MISTAKES[message])
    assert message in str(caught.value)
    assert caught.value.option == "pupils"
