"""The one reading of a notebook: what its tags, its cells' ids and its calls of `check` mean.

The projector, the book, the site, `progress`, `homework` and the tests only render these parts.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from coursetools.errors import CommandError

# A cell has one role: the first of these that is among its tags. The shown ones make screens.
SHOWN = ("title", "statement", "summary", "figure", "predict", "demo", "question", "break")
ROLES = (*SHOWN, "vote", "exercise", "answer", "solution")
TAGS = {*ROLES, "result", "proof", "change", "start", "notebook", "raises-exception"}
_ROLE_OF_ID = {"links": "footer", "upload": "upload"}

KINDS = "Definition|Theorem|Lemma|Proposition|Corollary|Exercise|Question"
LABEL = re.compile(rf"^\*\*({KINDS})(?: (\?|\w+(?:\.\d+)?))?(?: \((.*?)\))?\.?\*\*", re.MULTILINE)
LINK = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])+)\]\((\w+)\.ipynb(?:#([^)\s]*))?\)")
NEEDS_NOTEBOOK = "<!-- notebook -->"  # ends a step that paper and the site cannot follow
_BOLD = re.compile(r"^\*\*(.+?)\.?\*\*", re.MULTILINE)
_TITLE = re.compile(r"\s*# +(?:(\d+)\. +)?(.*)")
_TIME = re.compile(r"^\*\*Time\.\*\*(.+\n?)+", re.MULTILINE)
_HEADING = re.compile(r"^## +(\S.*)", re.MULTILINE)
_NOT_PROSE = re.compile(r"^(```|~~~).*?^\1|<!--.*?-->", re.MULTILINE | re.DOTALL)
_OPTION = re.compile(r"^[-*+] +\*\*([A-Z])\.\*\*(.*(?:\n +\S.*)*)", re.MULTILINE)
_STEPS = re.compile(r"^\*\*What to try\.\*\*.*\n*(?:(?:[-*] | +\S).*\n*)*", re.MULTILINE)
_HINT = re.compile(r"<details[^>]*>\s*<summary>\s*Hint.*?</summary>(.*?)</details>", re.DOTALL)
_SOLUTION = re.compile(
    r"<details[^>]*>\s*<summary>(?:(?!</summary>).)*?\b(?:Hint|Solution|Answer)s?\b.*?</details>",
    re.DOTALL | re.IGNORECASE,
)
_FOLD = re.compile(r"</?details[^>]*>|<summary>.*?</summary>")
_DEFINES = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def|let|DeclareMathOperator)\b")
_CALL = re.compile(r"^[^#\n]*?\b((?:\w+\.)*check\()", re.MULTILINE)

Place = tuple[str, str]  # a notebook's name, and a cell's id


class Label(NamedTuple):
    """The bold words that open a cell, such as **Theorem 3.4 (the norm bound).**"""

    kind: str = ""
    number: str = ""
    name: str = ""

    def __str__(self) -> str:
        return f"{self.kind} {self.number}".strip() or self.name


class Check(NamedTuple):
    """A call of `check`."""

    id: str  # one of the course's ids, or the name of a lecturer's own exercise
    own: bool
    answer: str  # as it is written
    start: int  # where the call is in the cell's source
    end: int

    @property
    def exercise(self) -> str:
        """The first argument, as code."""
        return self.id if self.own else f'"{self.id}"'


@dataclass(frozen=True)
class Cell:
    id: str
    cell_type: str
    source: str
    tags: frozenset[str]
    outputs: list[Any]
    attachments: dict[str, Any]

    @property
    def role(self) -> str:
        """One of ROLES, "footer" or "upload"; or "", for plain prose and code."""
        return next((role for role in ROLES if role in self.tags), _ROLE_OF_ID.get(self.id, ""))

    @property
    def is_code(self) -> bool:
        return self.cell_type == "code"

    @property
    def prose(self) -> str:
        return self.source if self.cell_type == "markdown" else ""

    @property
    def is_result(self) -> bool:
        return "result" in self.tags

    @property
    def only_in_notebook(self) -> bool:
        return "notebook" in self.tags

    @property
    def failed(self) -> bool:
        raised = any(output["output_type"] == "error" for output in self.outputs)
        return raised and "raises-exception" not in self.tags

    @property
    def label(self) -> Label:
        if found := LABEL.search(self.prose):
            return Label(*found.groups(""))
        return Label(name=bold[1]) if (bold := _BOLD.search(self.prose)) else Label()

    @property
    def options(self) -> dict[str, str]:
        """A question's options, by letter."""
        return {letter: " ".join(text.split()) for letter, text in _OPTION.findall(self.prose)}

    @property
    def links(self) -> list[Place]:
        """The cells that it links to, in order, each once."""
        found = [(name, at.removeprefix("cell-id=")) for _, name, at in LINK.findall(self.prose)]
        return [place for place in dict.fromkeys(found) if place[1]]

    @property
    def steps(self) -> str:
        """Its "What to try" list, if it has one."""
        return found[0] if (found := _STEPS.search(self.prose)) else ""

    @property
    def macros(self) -> list[str]:
        """Its formulas that define TeX commands."""
        text = re.sub("`.*?`", "", _NOT_PROSE.sub("", self.prose))
        formulas = re.findall(r"(?<!\\)(\$\$?)([^$]+)\1", text)
        return [tex for _, tex in formulas if _DEFINES.search(tex)]

    @cached_property
    def checks(self) -> list[Check]:
        """Each call is parsed by itself, so that a magic or a slip elsewhere does not hide it."""
        starts = [call.start(1) for call in _CALL.finditer(self.source) if self.is_code]
        return [check for start in starts if (check := _check_at(self.source, start))]

    @property
    def only_draws(self) -> bool:
        """Whether it asks for a picture, and binds no name that a later cell could need."""
        with suppress(SyntaxError, ValueError):
            one = [type(statement) for statement in ast.parse(self.source).body] == [ast.Expr]
            return one and self.role in ("demo", "figure")
        return False

    def without_solutions(self) -> "Cell":
        """Less any hint, solution or answer that is folded in it."""
        return replace(self, source=_SOLUTION.sub("", self.source))

    def on_paper(self) -> "Cell":
        """Less its time and its "What to try" list."""
        return replace(self, source=_TIME.sub("", _STEPS.sub("", self.source)))

    def without_time(self) -> "Cell":
        """A title less its **Time.** paragraph, which is for a student alone."""
        return replace(self, source=_TIME.sub("", self.source)) if self.role == "title" else self


class Result(NamedTuple):
    statement: Cell
    proof: Cell | None

    @property
    def cited(self) -> bool:
        return "cited, not proved here" in self.statement.label.name

    @property
    def uses(self) -> list[Place]:
        """What its proof links to. Remarks may follow the ∎."""
        proof = self.proof
        return replace(proof, source=proof.source.rpartition("∎")[0]).links if proof else []


class Demo(NamedTuple):
    predict: Cell | None
    code: Cell
    after: Cell | None  # what it shows, and its steps


class Task(NamedTuple):
    """An exercise or a question. One that a person must mark has no `answer`."""

    statement: Cell
    answer: Cell | None
    solution: Cell | None

    @property
    def is_question(self) -> bool:
        return self.statement.role == "question"

    @property
    def check(self) -> Check | None:
        return self.answer.checks[-1] if self.answer and self.answer.checks else None

    @property
    def hint(self) -> str:
        hints = _HINT.findall(self.solution.source) if self.solution else []
        return "\n\n".join(map(str.strip, hints))

    @property
    def worked(self) -> str:
        """The solution, unfolded and without its hints."""
        return _FOLD.sub("", _HINT.sub("", self.solution.source if self.solution else "")).strip()

    @property
    def worked_code(self) -> str:
        return "\n".join(re.findall(r"```(?:python|py)\n(.*?)```", self.worked, re.DOTALL)).strip()


class Screen(NamedTuple):
    """What the projector shows at once, and what a deck names."""

    kind: str  # one of SHOWN, or "error" for a hidden cell that failed
    heading: str  # Markdown
    cells: list[Cell]

    @property
    def ids(self) -> list[str]:
        return [cell.id for cell in self.cells]

    @property
    def id(self) -> str:
        """The name that lists give it. The id of any of its cells will do in a deck."""
        return self.ids[-1 if self.kind == "demo" else 0]

    @property
    def label(self) -> str:
        """A few words of Markdown: the title or bold name that it opens with, or its heading."""
        opening = r"\s*(?:#+ +(.+)|\*\*(?!Predict|Question|Break it\.)(.+?)\.?\*\*)"
        name = re.match(opening, self.cells[0].prose)
        return (name[1] or name[2]) if name else self.heading or self.id

    @property
    def failed(self) -> bool:
        return any(cell.failed for cell in self.cells)


@dataclass(frozen=True)
class Notebook:
    path: Path
    cells: list[Cell]
    saved: Any = None  # as nbformat read it, for those who write a notebook

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def title(self) -> tuple[str, str]:
        """Its number, if it has one, and its words."""
        found = next(filter(None, (_TITLE.match(cell.prose) for cell in self.cells)), None)
        return (found[1] or "", found[2]) if found else ("", self.name)

    def cell(self, id: str) -> Cell | None:
        return next((cell for cell in self.cells if cell.id == id), None)

    def tagged(self, tag: str) -> list[Cell]:
        return [cell for cell in self.cells if tag in cell.tags]

    @property
    def start(self) -> Cell | None:
        """The cell that is selected on arrival, and runs alone."""
        return next(iter(self.tagged("start")), None)

    @property
    def results(self) -> list[Result]:
        return [Result(cell, self.cell(f"{cell.id}-proof")) for cell in self.tagged("result")]

    @property
    def demos(self) -> list[Demo]:
        return [
            Demo(up if up and up.role == "predict" else None, cell, self.cell(f"{cell.id}-after"))
            for up, cell in zip([None, *self.cells], self.cells, strict=False)
            if cell.role == "demo"
        ]

    @cached_property
    def tasks(self) -> list[Task]:
        """Each exercise or question, with the answer and the solution that follow it."""
        found: list[Task] = []
        for cell in self.cells:
            if cell.role in ("exercise", "question"):
                found.append(Task(cell, None, None))
            elif found and cell.role in ("answer", "vote") and not found[-1].answer:
                found[-1] = found[-1]._replace(answer=cell)
            elif found and cell.role == "solution" and not found[-1].solution:
                found[-1] = found[-1]._replace(solution=cell)
        return found

    @cached_property
    def screens(self) -> list[Screen]:
        """In order. A cell that was run and failed is shown even if it has no tag."""
        found: list[Screen] = []
        heading, just_opened = "", ""
        for cell in self.cells:
            prose = cell.prose.lstrip()
            if opening := _HEADING.match(prose):
                heading, cell = opening[1], replace(cell, source=prose[opening.end() :])
            kind = cell.role if cell.role in SHOWN else "error" if cell.failed else ""
            if kind in ("predict", "demo") and found and found[-1].kind == "predict":
                question = found.pop()
                found.append(Screen(kind, question.heading, [*question.cells, cell]))
            elif cell.is_code and _completes(cell, just_opened):
                found[-1].cells.append(cell)
            elif kind:
                found.append(Screen(kind, heading, [cell]))
            just_opened = kind if prose else ""
            heading = [heading, *_HEADING.findall(_NOT_PROSE.sub("", prose))][-1]
        return found

    @property
    def macros(self) -> list[str]:
        """The formulas that define TeX commands, in whichever cell: later formulas need them."""
        return [tex for cell in self.cells for tex in cell.macros]

    @cached_property
    def collapsed(self) -> set[str]:
        """The ids of the cells that are collapsed in JupyterLab, or are under a heading that is."""
        found, depth = set(), 0
        for cell, saved in zip(self.cells, self.saved.cells, strict=True):
            level = len(marks[1]) if (marks := re.match(r"\s*(#+) ", cell.prose)) else 7
            if level <= depth or not depth:
                closed = level < 7 and saved.metadata.get("jp-MarkdownHeadingCollapsed")
                depth = level if closed else 0
            hides = saved.metadata.get("jupyter", {})
            hidden = hides.get("source_hidden") or (cell.outputs and hides.get("outputs_hidden"))
            if hidden or 0 < depth < level:
                found.add(cell.id)
        return found


def read(path: Path) -> Notebook:
    import nbformat  # It is slow to import, and `--version` does not need it.

    try:
        saved = nbformat.read(path, as_version=4)
        return Notebook(path, list(cells_of(saved.cells)), saved)
    except Exception as error:  # nbformat raises many kinds, by what is wrong with the file.
        raise CommandError(f"{path} is not a readable notebook ({error}).") from error


def cells_of(saved: Iterable[Any]) -> Iterator[Cell]:
    """nbformat's cells, as ours. Those of an older notebook have no ids, and go by their places."""
    for number, cell in enumerate(saved, 1):
        yield Cell(
            id=cell.get("id", f"cell-{number}"),
            cell_type=cell["cell_type"],
            source="".join(cell["source"]),
            tags=frozenset(cell.get("metadata", {}).get("tags", [])),
            outputs=cell.get("outputs", []),
            attachments=cell.get("attachments", {}),
        )


def _completes(code: Cell, just_opened: str) -> bool:
    """Whether this code belongs with the text straight above it."""
    if just_opened == "break":
        return code.role != "demo"
    return (just_opened, code.role) in (("question", "vote"), ("statement", "break"))


def _check_at(source: str, start: int) -> Check | None:
    for end in (bracket.end() for bracket in re.finditer(r"\)", source) if bracket.end() > start):
        try:
            call: Any = ast.parse(source[start:end], mode="eval").body
        except (SyntaxError, ValueError):
            continue
        given = dict(zip(("id", "answer"), call.args, strict=False))
        given |= {keyword.arg: keyword.value for keyword in call.keywords}
        if given.keys() != {"id", "answer"}:
            return None
        own = not isinstance(given["id"], ast.Constant)
        id = ast.unparse(given["id"]) if own else str(given["id"].value)
        return Check(id, own, ast.unparse(given["answer"]), start, end)
    return None
