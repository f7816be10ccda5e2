"""Put the chapters' cells in order, number them, and send solutions to the back."""

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from itertools import count, pairwise
from pathlib import Path

from bs4 import Tag

from coursetools import answers
from coursetools.book import _html, _pictures
from coursetools.book._cells import CellWriter
from coursetools.book._chapters import COURSE, Chapter
from coursetools.book._programs import block, element, inline
from coursetools.notebook import Cell, Task
from lecturelib import __version__

# A term opens with a small letter or a symbol, or is a name and a word or two.
_TERM = re.compile(
    r"(?<![*\w])\*((?:[a-z]|\$[^$*]+\$-)[^*\n?]+|[A-Z\d][\w-]+(?: [a-z]+){0,2})\*(?!\*)"
)
_SPOILS = re.compile(r"\b(hint|solution|answer)s?\b", re.IGNORECASE)
_ASKS = re.compile(r"^\W*(Exercise|Problem|Question)\b|\b(Prove|Show) that\b", re.MULTILINE)
_HARMLESS = re.compile(r"(proof|remark|note|aside|derivation)\b", re.IGNORECASE)


@dataclass
class Book:
    scratch: Path
    handout: bool
    solutions: bool
    warnings: list[str] = field(default_factory=list)
    _back: dict[str, dict[str, list[Tag]]] = field(default_factory=dict)
    _numbers: set[str] = field(default_factory=set)  # those in use, such as "Question 5.1"
    _labels: Iterator[str] = field(default_factory=lambda: map(str, count()))

    def html(self, chapters: list[Chapter], title: str, author: str, bound: bool) -> str:
        """A bound book has a title page, contents and an index."""
        self._numbers = {str(cell.label) for one in chapters for cell in one.notebook.cells}
        with _pictures.album(self.scratch) as album:
            pages = [page for chapter in chapters for page in self._chapter(chapter, album)]
        for kind in (kind for kind in ("Hint", "Solution", "Answer") if kind in self._back):
            pages.append(block("back", kind, bound))
            for name, entries in self._back[kind].items():
                pages.append(block("entries", name * (len(chapters) > 1), body=entries))
        ours = [chapter.shipped for chapter in chapters]
        version, head = __version__ * any(ours), title or COURSE * all(ours)
        name = title or (chapters[0].title if len(chapters) == 1 else head)
        front = block("front" if bound else "banner", title, author, version)
        body = [front, *pages, *[block("index")] * bound]
        return str(block("book", name, author, head, self.handout, body=body))

    def _number(self, chapter: str, kind: str) -> str:
        numbers = (f"{kind} {chapter}{'.' * bool(chapter)}{n}" for n in count(1))
        self._numbers.add(number := next(n for n in numbers if n not in self._numbers))
        return number

    def _chapter(self, chapter: Chapter, album: _pictures.PdfPages) -> Iterator[Tag]:
        read, cells = chapter.notebook, chapter.cells(self.handout)
        if self.handout and not cells:
            if chapter.screens is None:
                self.warnings.append(f"{read.path.name} has no cell tagged statement or figure.")
            return
        number = partial(self._number, chapter.number)
        writer = CellWriter(read, self.scratch, self.warnings, number)
        wanted = [cell.id for cell in cells if cell.role in ("demo", "figure")]
        try:
            for id, demo in _pictures.demos(read, wanted) if chapter.shipped and wanted else []:
                writer.drawings[id] = _pictures.draw(demo, album)
        except Exception as error:  # A chapter in a checkout may have been edited.
            self.warnings.append(f"{read.path.name} has its saved pictures: it raised {error!r}.")
        title = Cell("", "markdown", f"# {chapter.title}", frozenset(), [], {})
        words = [read.name] if chapter.title == read.name else writer.page(title, False)("h1")[0]
        opening = inline("chapter", chapter.number, f"{read.path.name}#", body=words)
        yield writer.part(opening, title)
        name = f"{chapter.number}. {chapter.title}".removeprefix(". ")
        votes = {task.answer.id: task for task in read.tasks if task.is_question and task.answer}
        asked = above = element("b")  # The one leads to the latest exercise or question.
        for cell in cells:
            if not self.solutions and (cell.role == "solution" or cell.id in read.collapsed):
                if cell.role != "solution":
                    writer.warn(cell, "it is collapsed and may be a solution, so it is left out.")
                continue
            page, labels = writer.page(cell, not self.handout), [f"{read.path.name}#{cell.id}"]
            if cell.role in ("question", "exercise"):
                bold = page.find("strong") or element("b", f"{cell.role.title()}.")
                if bold.string in ("Question.", "Exercise."):
                    bold.string = f"{number(cell.role.title())}."
                labels.append(next(self._labels))
                asked = inline("cross", labels[-1], True, body=[copy(bold)])
            if not self.solutions:
                _drop_folds(page, cell, chapter, writer)
            elif cell.id in votes or cell.role == "solution":
                parts = _answer(votes[cell.id], writer) if cell.id in votes else _folds(page)
                links = [self._refer(kind, name, asked, writer.part(p, cell)) for kind, p in parts]
                page = element("div", *[page] * cell.is_code, block("pointers", body=links))
            # A prediction goes straight above its figure, and below any code.
            if plate := page.select_one("[data-call^=plate], [data-call^=drawing]"):
                plate.insert_before(element("div", *above.select("[data-call^=predict]")))
            yield (above := writer.part(self._framed(page, cell, labels), cell))

    def _framed(self, page: Tag, cell: Cell, labels: list[str]) -> Tag:
        """Give a cell its anchors, its index entries, and the frame that its tags call for."""
        for details in page.find_all("details") if self.handout else []:
            details.extract()
        _html.unfold(page)
        for heading in page.find_all("h1"):
            heading.name = "h2"
        above = []
        while (first := page.find()) and re.fullmatch(r"h\d", first.name):
            above.append(first.extract())
        _mark_terms(cell, page)
        if cell.role in ("statement", "question", "exercise", "predict"):
            arguments = [cell.is_result] if cell.role == "statement" else []
            page = block(cell.role, *arguments, body=page.contents)
        anchors = [block("anchor", label) for label in labels]
        return element("div", *anchors, *above, page)

    def _refer(self, kind: str, chapter: str, asked: Tag, entry: Tag) -> Tag:
        """Put the entry at the back, and return the link to it."""
        _html.unfold(entry)
        entries = self._back.setdefault(kind, {}).setdefault(chapter, [])
        entries += [block("entry", label := next(self._labels), body=[copy(asked)]), entry]
        return inline("pointer", label, kind)


def _mark_terms(cell: Cell, page: Tag) -> None:
    """For the index: a statement's name, and the terms that the text puts in italics."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    label, stated = cell.label, cell.role == "statement"
    named = stated and label.number and label.name
    names = {label.name.partition(";")[0]: str(label)} if named else {}
    for words in _TERM.findall(cell.prose) if stated or not cell.role else []:
        # Italics also stress a word: mostly a common or short one, a plural or a participle.
        odd = (len(words) < 7 and not stated) or re.fullmatch(r"\w+([^su]s|ed)|different", words)
        if not odd and words.split()[0].lower() not in ENGLISH_STOP_WORDS:
            names.setdefault(words, "")
    for name, result in names.items():
        place = next((tag for tag in page(["em", "strong"]) if name[-4:] in tag.text), page)
        name = re.sub("^(the|an?) ", "", name)
        place.append(inline("term", name, result, body=_html.from_markdown(name)("p")[0]))


def _drop_folds(page: Tag, cell: Cell, chapter: Chapter, writer: CellWriter) -> None:
    """Outside the course, any fold may hide a solution unless it says what else it is."""
    read = chapter.notebook
    ours = chapter.shipped or any(r.proof and r.proof.id == cell.id for r in read.results)
    above = next((up.prose for up, down in pairwise(read.cells) if down.id == cell.id), "")
    asked = cell.role in ("exercise", "question") or _ASKS.search(above + cell.prose)
    for details in page.find_all("details"):
        summary = (details.find("summary") or element("summary")).get_text().strip()
        if _SPOILS.match(summary):
            details.extract()
        elif not ours and (asked or _SPOILS.search(summary) or not _HARMLESS.match(summary)):
            writer.warn(cell, f"the fold {summary!r} may be a solution, so it is left out.")
            details.extract()


def _folds(page: Tag) -> list[tuple[str, Tag]]:
    """A solution cell's hints, and all the rest of it, which is the solution."""
    hints = element("div")
    for details in page.find_all("details", recursive=False):
        summary = details.find("summary")
        name = summary.extract().get_text() if summary else ""
        if name.strip().startswith("Hint"):
            hints.append(details.extract())
        details.unwrap()
    parts = [("Hint", hints), ("Solution", page)]
    return [(kind, part) for kind, part in parts if part.find() or part.get_text().strip()]


def _answer(question: Task, writer: CellWriter) -> list[tuple[str, Tag]]:
    """A question's right option, and why each option is right or wrong."""
    verdicts = answers.verdicts(question, writer.notebook)
    if not verdicts:
        writer.warn(question.statement, "its answer is left out: no Choice for it is written out.")
    page = element("p")
    for letter, verdict in sorted(verdicts.items(), key=lambda item: not item[1].right):
        opening = f"{letter} is right." if verdict.right else f"Not {letter}."
        page.extend([element("b", opening), f" {verdict.why} "])
    return [("Answer", page)] if verdicts else []
