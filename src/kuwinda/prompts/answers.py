"""Decides which path a model gives as its answer, and whether it stands by it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from .markup import plain_text
from .parsing import COUNT, WORD, Path, Run, runs_in

NO_PATH = "no moves or cells were found in the answer"
TWO_ANSWERS = "the answer gives a path, and also says that there is none"
UNFINISHED = "the reasoning is never closed, so there is no answer"
STRICT_FORM = 'the text does not end with a plain "Answer:" and only U, D, L and R, or cells'


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)


THINKING = re.compile(
    r"[<\[]\|?(?:begin_of_|(/|end_of_))?(?:think|thinking|thought|reasoning|scratchpad) ?\|?[>\]]",
    re.IGNORECASE,
)
CELLS = r"(?:(?:\( ?\d+, ?\d+ ?\)|\[ ?\d+, ?\d+ ?\])[,\s]*+)++"
STRICT = re.compile(rf"\s*+(?:(?:[UDLR][,\s]*+)*+|{CELLS}|\[{CELLS}\])\.?\s*+")
MARKER = re.compile(
    r"(?P<final>final[ _])?(?:answer(?:\W{0,3}[:>=]|(?P<prose> is\b))"
    r"|(?:(?<=final )|(?<=# )|^)answer ?$)|\\boxed|<PATH_START>",
    re.IGNORECASE | re.MULTILINE,
)
# Only these may stand between a marker and its path, so "Answer: anything but RRD" fails.
LEAD_IN = re.compile(
    r"(?:[\W\d_]|\b(?:the|a|my|one|this|here|it|is|are|s|f|i|we|you|go|take|follow\w{0,3}|as|of|to"
    r"|from|at|by|in|and|then|first|start\w{0,3}|finish|end|shortest|optimal|correct|final|answer"
    r"|path|route|way|solution|sequence|list|through|maze|(?:move|step|cell|direction|letter)s?)\b)*+",
    re.IGNORECASE,
)
SENTENCE_END = re.compile(r"[a-z][.!?]\s", re.IGNORECASE)
CLAUSE_END = re.compile(
    r"""[.!?](?=[\s"']|$) | [;\n] | ,(?=\s?"\w{1,30}":) | \b(?:because|since|so|therefore)\b""",
    re.IGNORECASE | re.VERBOSE,
)
# Words that look like moves or like doubts, and are neither.
HARMLESS = _words(
    r"(?:top|bottom|upper|lower)[ -](?:left|right)"
    rf"|(?:is|that's|looks|all) right(?!\W{{0,9}}(?:(?:then|and|go|x) ?)*(?:{WORD}|{COUNT}))"
    r"|U, D, L,? (?:and |or )?R (?:for|mean\w{0,3}|as) up, down, left,? (?:and |or )?right"
    r"|[UDLR] ?(?:=|for|means) ?(?:up|down|left|right)"
    r"|(?:\w{1,5} ?not|\w{1,5}n't|never|without) (?:cross|hit|pass)\w{0,4} (?:\w{1,9} ){0,2}walls?"
    r"|no (?:walls?|shorter|other)|(?:avoid\w{0,3}|no) (?:\w{1,3} )?dead ends?"
    r"|\d{1,6} (?:moves|steps) (?:in )?total|let me know(?: \w{1,20}(?:'\w{1,2})?){0,20}"
)
REMARK = re.compile(r"\((?=[^()]{0,40}[a-z] [a-z])[^(),]{0,40}\)", re.IGNORECASE)
# These reject the path in their own clause or, where it has none, the path before them.
REJECTION = _words(
    r"no|nope|not|cannot|\w{1,6}n't|never|neither|wrong|incorrect|invalid|illegal|false|fail\w{0,3}"
    r"|bad|avoid|blocked|dead[ -]ends?|(?:hits?|is|into|through|cross(?:es)?) (?:an? |the )?walls?"
)
# These weaken the path in their own clause.
HEDGE = re.compile(
    r"\?|\.\.\.|…|\b(?:or|either|if|whether|could|may|seems?|try|trying|tried|attempt|candidate"
    r"|suppose|consider|example|e\.g|such as|format like)\b",
    re.IGNORECASE,
)
# These weaken the path in their own clause, and any before them.
DOUBT = _words(
    r"maybe|perhaps|possibly|probably|might|guess\w{0,3}|unsure|uncertain|doubt|alternatively"
    r"|not (?:sure|certain)|(?:don't|do not) know|unsolvable|impossible|unreachable|give up"
    r"|no (?:valid )?(?:solution|path|route|way)"
)
# These take back any path before them.
RETRACTION = _words(
    r"wait|actually|oops|hmm+|sorry|mistake|error|correction|retract|withdraw|ignore|disregard"
    r"|scratch that|never ?mind|instead|reconsider|rethink|second thoughts?|kidding|hold on"
    r"|no(?=[,.!])|is (?:that|this|it)(?=[ \w]{0,20}\?)"
    r"|take (?:that|it) back|try again|start over|(?<=[.\n] )or|(?<=\n)or"
)
# With no "Answer:", these show that the model was still at work after its path.
MUSING = _words(r"let me|let's|let us|checking|need to")
# These say what a later rejection is about.
THIS_PATH, OTHER_PATHS = _words(r"this|that|it|answer|above"), _words(r"others?|another")


class Answer(NamedTuple):
    """The path that a text gives, or else the reason that it gives none."""

    path: Path
    problem: str | None = None
    claims: Sequence[Path] = ()  # others that are marked as the answer, which must be the same
    mentions: Sequence[Path] = ()  # others that are not rejected, which must be parts of it


def read_answer(text: str, strict: bool) -> Answer:
    """Find a text's path: the one after the last "Answer:", or the longest that it doesn't reject.

    >>> read_answer("Hmm, DDRR fails. Answer: right twice, then down", strict=False).path
    [1, 1, 2]
    """
    if tags := [*THINKING.finditer(text)]:
        if not tags[-1][1]:
            return Answer([], UNFINISHED)
        text = text[tags[-1].end() :]
    _, label, ending = text.rpartition("Answer:")
    if strict and not (label and STRICT.fullmatch(ending)):
        return Answer([], STRICT_FORM)
    return _Reply(text).answer()


class _Matches:
    """A pattern's matches, found once so that many questions about them stay cheap."""

    def __init__(self, pattern: re.Pattern[str], text: str) -> None:
        self.found = [*pattern.finditer(text)]
        self.starts = [match.start() for match in self.found]

    def first(self, start: int, end: int) -> re.Match[str] | None:
        index = bisect_left(self.starts, start)
        return self.found[index] if index < bisect_left(self.starts, end) else None


class _Reply:
    """A model's text, with the places of its runs, its clauses and its words of doubt."""

    def __init__(self, text: str) -> None:
        text = REMARK.sub(_keep_if_relevant, HARMLESS.sub(" ", plain_text(text)))
        self.text, self.runs = text, [*runs_in(text)]
        self.run_starts = [run.start for run in self.runs]
        self.clause_ends = [-1, *_Matches(CLAUSE_END, text).starts, len(text)]
        self.rejections, self.hedges = _Matches(REJECTION, text), _Matches(HEDGE, text)
        self.doubts, self.retractions = _Matches(DOUBT, text), _Matches(RETRACTION, text)
        self.this_path, self.other_paths = _Matches(THIS_PATH, text), _Matches(OTHER_PATHS, text)

    def answer(self) -> Answer:
        marked = self._marked()
        return self._last_marked(marked) if marked else self._longest()

    def _last_marked(self, marked: list[tuple[re.Match[str], Run | None]]) -> Answer:
        marker, run = marked[-1]
        if not run:
            return Answer([], NO_PATH)
        claims = []
        for (old, claim), (new, _) in pairwise(marked):
            span = old.start(), new.start()
            if (marker["final"] and not old["final"]) or self.retractions.first(*span):
                continue
            if claim and not self._objection(claim, *span):
                claims.append(claim.path)
            elif not claim and self.doubts.first(*span):
                return Answer([], TWO_ANSWERS)
        if word := self._objection(run, marker.start(), len(self.text)):
            return _withdrawn(word)
        first = self._runs_between(marker.end(), run.end)[0]
        if not LEAD_IN.fullmatch(self.text, marker.end(), first.start):
            return Answer([], NO_PATH)
        return Answer(run.path, None, claims, self._mentions(run, marker.end()))

    def _longest(self) -> Answer:
        runs = [run for run in self.runs if not self._is_rejected(run)] or self.runs
        if not runs:
            return Answer([], NO_PATH)
        run = max(runs, key=lambda run: (run.length, run.start))
        word = (
            self._objection(run, run.start, len(self.text))
            or self.doubts.first(0, run.start)
            or MUSING.search(self.text, run.end)
        )
        return _withdrawn(word) if word else Answer(run.path, mentions=self._mentions(run, 0))

    def _mentions(self, run: Run, start: int) -> list[Path]:
        """The run's possible rivals. A much shorter one in another clause only explains a step."""
        least, clause_end = max(2, run.length // 2), self._clauses(run.start, run.end)[1]
        return [
            other.path
            for other in self._runs_between(start, len(self.text))
            if other.length >= least or run.start <= other.start < clause_end
            if other is not run and not self._is_rejected(other)
        ]

    def _marked(self) -> list[tuple[re.Match[str], Run | None]]:
        """Each "Answer:" and its like, with the run that it introduces."""
        markers = [*MARKER.finditer(self.text)]
        marked = []
        for marker, following in zip(markers, [*markers[1:], None], strict=False):
            end = following.start() if following else len(self.text)
            if stop := SENTENCE_END.search(self.text, marker.end(), end):
                end = stop.end()
            runs = self._runs_between(marker.end(), end)
            first = [run for run in runs if run.start == runs[0].start]
            # "From (0,0) to (2,1), it is RRDDL" begins with cells that are not the path.
            if first and isinstance(first[0].path[0], tuple) and first[0].length < 2:
                first = runs
            if first or not marker["prose"]:
                marked.append((marker, max(first, key=lambda run: run.length, default=None)))
        return marked

    def _runs_between(self, start: int, end: int) -> list[Run]:
        return self.runs[bisect_left(self.run_starts, start) : bisect_left(self.run_starts, end)]

    def _clauses(self, start: int, end: int) -> tuple[int, int]:
        """The span of the whole clauses that a span touches."""
        ends = self.clause_ends
        return ends[bisect_left(ends, start) - 1] + 1, ends[bisect_left(ends, end)] + 1

    def _is_rejected(self, run: Run) -> bool:
        return bool(self.rejections.first(*self._clauses(run.start, run.end)))

    def _objection(self, run: Run, start: int, end: int) -> re.Match[str] | None:
        """The word, from the clause of `start` up to `end`, that goes against a run."""
        start, after = self._clauses(start, run.end)
        word = (
            self.rejections.first(start, min(after, end))
            or self.hedges.first(start, min(after, end))
            or self.doubts.first(start, end)
            or self.retractions.first(run.start, end)
        )
        while not word and after < end:
            start, after = self._clauses(after, after)
            word = self.rejections.first(start, min(after, end))
            if word and self._is_about_another(run, word, start, after):
                word = None
        return word

    def _is_about_another(self, run: Run, rejection: re.Match[str], start: int, end: int) -> bool:
        """Whether a later clause rejects something else, as "Down is blocked" does."""
        if self.this_path.first(start, rejection.start()):
            return False
        if subjects := self._runs_between(start, end):
            return all(other.path != run.path for other in subjects)
        return bool(self.other_paths.first(start, rejection.start()))


def _withdrawn(word: re.Match[str]) -> Answer:
    return Answer([], f'the answer does not stand by its path: it says "{word[0]}"')


def _keep_if_relevant(remark: re.Match[str]) -> str:
    """Drop a remark in brackets, such as "(reach the exit)", unless it bears on the answer."""
    patterns = REJECTION, HEDGE, DOUBT, RETRACTION, MARKER
    is_relevant = any(pattern.search(remark[0]) for pattern in patterns)
    is_path = any(run.length > 1 or "then" in remark[0] for run in runs_in(remark[0]))
    return remark[0] if is_relevant or is_path else " "
