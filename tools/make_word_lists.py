"""Writes the lists of real words that a worksheet never offers as misspellings.

    apt-get download scowl=2020.12.07-2 hunspell-sw=1:7.5.0-1
    for package in *.deb; do dpkg -x "$package" unpacked; done
    python tools/make_word_lists.py unpacked

A seed must keep its sheet, so the lists may not change once they are released.
"""

import gzip
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "src/kuwinda/puzzles/practice/words"
# SCOWL's sizes. 50 has "cud" and "wont", while "sed" and "wich" are only in 80. A rarer word is
# kept if it is some country's spelling, or an accepted variant.
COMMON, OTHER_SPELLINGS = 50, 70
SCOWL_FILE = re.compile(r"(\w+)-(?:words|upper|proper-names|contractions)\.(\d+)")
SWAHILI_PREFIXES = "wali", "ali", "tuli", "zili"  # what its one flag stands for

CREDITS = """english.txt.gz is a selection from SCOWL 2020.12.07, http://wordlist.aspell.net/.
Its notices follow.

swahili.txt.gz is the Kiswahili dictionary of LibreOffice 7.5, in small letters and sorted.
Copyright 2004 Jason M Githeko, and 2004-2005 Alberto Escudero-Pascual. It is under the GNU Lesser
General Public License, version 2.1 or later, which comes last in this file.

Each is plain text, one word to a line, compressed with gzip. tools/make_word_lists.py makes them.
"""


def english(share: Path) -> Iterator[str]:
    for path in (share / "dict/scowl").iterdir():
        found = SCOWL_FILE.fullmatch(path.name)
        if found and int(found[2]) <= (COMMON if found[1] == "english" else OTHER_SPELLINGS):
            for word in path.read_text("utf-8").split():
                if not word.endswith("'s"):
                    yield word
                    # English may leave out an accent, as in "cafe".
                    yield unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()


def swahili(share: Path) -> Iterator[str]:
    for line in (share / "hunspell/sw_TZ.dic").read_text("latin-1").split()[1:]:
        word, _, flag = line.partition("/")
        yield word
        if flag:
            yield from (prefix + word for prefix in SWAHILI_PREFIXES)


def write(name: str, words: Iterable[str]) -> None:
    text = "\n".join(sorted({word.lower() for word in words}))
    (FOLDER / f"{name}.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    share = Path(sys.argv[1]) / "usr/share"
    write("english", english(share))
    write("swahili", swahili(share))
    notices = share / "doc/scowl/copyright", Path("/usr/share/common-licenses/LGPL-2.1")
    texts = CREDITS, *(path.read_text("utf-8") for path in notices)
    (FOLDER / "LICENSE.txt").write_text("\n\n".join(texts), "utf-8")
