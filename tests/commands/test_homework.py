"""A lecturer's own exercises, as docs/exercises.md writes them, and homework through nbgrader."""

import csv
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from coursetools import answers, notebook
from coursetools.cli import main
from coursetools.projector import _show, decks
from tools import chapters

PAGE = (chapters.ROOT / "docs/exercises.md").read_text("utf-8")
BLOCKS = re.findall(
    r"^(```+)(python|markdown)\n# (.*?)\n(.*?)\n\1$", PAGE, re.MULTILINE | re.DOTALL
)
COMMANDS = re.findall(r"^(?:lecturelib|nbgrader) .*", PAGE, re.MULTILINE)
NBGRADER = """import os, runpy
runpy.run_path(os.environ["PYTHONSTARTUP"])
runpy.run_module("nbgrader", run_name="__main__")"""


@pytest.fixture
def week(tmp_path, monkeypatch):
    """The page's two files, in the current folder. `week(id=source)` changes some cells."""
    monkeypatch.chdir(tmp_path)
    (_, _, file, module), *rest = BLOCKS
    Path(file).write_text(module, "utf-8")

    def write(**sources):
        cells = []
        for _, language, tag, source in rest:
            new, id = new_code_cell if language == "python" else new_markdown_cell, tag.split()[0]
            cells.append(new(sources.get(id, source), id=id, metadata={"tags": [tag]}))
        nbformat.write(new_notebook(cells=cells), "week3.ipynb")

    write()
    return write


def test_ones_own_exercise_is_checked_counted_and_revealed(week, tmp_path, capsys):
    week(answer="margin = 0.2\ncheck(width, margin)", vote='check(doubling, "A")')
    own = nbformat.read("week3.ipynb", 4)
    shown = _show.notebook(decks.load(["week3.ipynb"]), tmp_path)
    NotebookClient(new_notebook(cells=own.cells + shown.cells), kernel_name="python3").execute()
    (verdicts,) = shown.cells[-1].outputs[0].data.values()
    assert verdicts["B"] == {"right": True, "why": "Only the direction counts."}
    assert not verdicts["A"]["right"]
    read = notebook.read(Path("week3.ipynb"))
    assert {k: v._asdict() for k, v in answers.verdicts(read.tasks[1], read).items()} == verdicts

    def progress():
        nbformat.write(own, "week3.ipynb")
        assert main(["progress", "."]) == 0
        return " ".join(capsys.readouterr().out.split())

    assert "week3 1 of 2 right right" in progress()
    own.cells[2].source = "# mine\n\n" + own.cells[2].source
    assert "week3 1 of 2 right right" in progress()
    own.cells[2].source = own.cells[2].source.replace("0.2", "0.3")
    assert re.search("week3 0 of 2 right wrong .* not run", progress())


def test_the_round_trip_through_nbgrader(week):
    if not os.environ.get("CI"):
        pytest.importorskip("nbgrader", reason="`python start.py test` installs it")

    def nbgrader(command):
        words = [sys.executable, "-c", NBGRADER, *shlex.split(command)[1:]]
        done = subprocess.run(words, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    homework, release, *marking = COMMANDS
    assert main(shlex.split(homework)[1:]) == 0
    source = {path.name: nbformat.read(path, 4) for path in Path("source/set1").iterdir()}
    nbgrader(release)
    assert sorted(path.name for path in Path("release/set1").iterdir()) == sorted(source)
    for name, path in [("05_soft_svm", chapters.NOTEBOOKS), ("week3", Path())]:
        text = "\n".join(
            cell.source for cell in nbformat.read(f"release/set1/{name}.ipynb", 4).cells
        )
        assert not re.search(r'choice = "|reciprocal|SOLUTION', text)
        for task in notebook.read(path / f"{name}.ipynb").tasks:
            secrets = [task.hint, task.worked_code, *task.worked.split("\n\n")]
            assert not [part for part in secrets if len(part) > 12 and part in text]

    shutil.copytree("release/set1", "submitted/blank/set1")
    for student, names in {"right": source, "wrong": ["week3.ipynb"]}.items():
        Path(f"submitted/{student}/set1").mkdir(parents=True)
        for name in names:
            sheet = nbformat.read(f"release/set1/{name}", 4)
            for cell, solved in zip(sheet.cells, source[name].cells, strict=True):
                if cell.metadata.nbgrader.solution and cell.cell_type == "code":
                    cell.source = solved.source.replace(
                        "1 / 5", "5" if student == "wrong" else ".2"
                    )
            nbformat.write(sheet, f"submitted/{student}/set1/{name}")
    for command in marking:
        nbgrader(command)
    with Path("grades.csv").open() as file:
        marks = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    tests = [c for book in source.values() for c in book.cells if c.cell_type == "code"]
    automatic = sum(cell.metadata.nbgrader.get("points", 0) for cell in tests)
    assert marks == {"blank": 0, "right": automatic, "wrong": 1} and automatic > 5
    feedback = Path("autograded/wrong/set1/week3.ipynb").read_text("utf-8")
    assert "5 is too large" in feedback and Path("feedback/wrong/set1/week3.html").exists()


@pytest.mark.parametrize("name", [name for name in chapters.names() if chapters.read(name).tasks])
def test_every_chapters_homework_runs_by_itself(name, tmp_path):
    assert main(["homework", name, "-o", str(tmp_path)]) == 0
    (path,), namespace = tmp_path.iterdir(), {}
    cells = [cell for cell in notebook.read(path).cells if cell.is_code]
    results = [chapters.evaluate(cell.source, namespace) for cell in cells]
    right = [result for result in results if getattr(result, "status", "") == "right"]
    assert len(right) == sum(bool(task.check) for task in chapters.read(name).tasks)


def test_exercises_are_chosen_by_id_and_nothing_is_overwritten(week, capsys):
    assert main(["homework", "05", "--list"]) == 0 and "05-cost" in capsys.readouterr().out
    assert main(["homework", "04", "05", "-o", "set", "--only", "05-cost"]) == 0
    (path,) = Path("set").iterdir()
    assert [c.id for cell in notebook.read(path).cells for c in cell.checks] == ["05-cost"]
    path.write_text("mine")
    assert main(["homework", "04", "05", "-o", "set"]) == 1
    assert list(Path("set").iterdir()) == [path] and path.read_text() == "mine"
    assert main(["homework", "05", "-o", "other", "--only", "05-costs"]) == 1
    assert "no exercise '05-costs'" in capsys.readouterr().err


def test_a_lecturers_own_ways_of_writing_are_followed(week):
    Path("week3.py").write_text(
        "import fifth\nfrom lecturelib.exercises import Choice, Value\nwidth = Value(fifth.it)\n"
        'doubling: Choice = Choice(right="B", reasons={"A": "Nö.", "B": "Ja."})',
        "utf-8",
    )
    for name, text in {"fifth": "it = 0.2", "data": "from raw import w", "raw": "w = [3]"}.items():
        Path(f"{name}.py").write_text(text)
    week(
        no="from data import w",
        exercise="**Exercise 1.** What is the margin of `w`? <!-- a fifth -->",
        answer="import week3 as k\nmargin = ...\nprint(check(\n  k.width, answer=margin))",
        solution="```python\nmargin = sum(c * c for c in w) ** -0.5\n```",
        vote="check(k.doubling, ...)",
    )
    own = nbformat.read("week3.ipynb", 4)
    own.cells.insert(1, new_code_cell("w.append(4)"))
    nbformat.write(own, "week3.ipynb")
    assert main(["homework", "week3.ipynb", "-o", "set 1"]) == 0
    assert {path.name for path in Path("set 1").iterdir()} == {"week3.ipynb", "data.py", "raw.py"}
    cells = notebook.read(Path("set 1/week3.ipynb")).cells
    assert not any("fifth" in cell.prose for cell in cells)
    script = "\n".join(cell.source for cell in cells if cell.is_code)
    subprocess.run([sys.executable, "-c", script], cwd="set 1", check=True)


def test_a_written_exercise_gets_the_data_that_it_names(week):
    book = nbformat.read("week3.ipynb", 4)
    book.cells[1].source += " Look at `X`."
    book.cells[1:3] = [new_code_cell("X = [3, 4]"), book.cells[1]]
    nbformat.write(book, "week3.ipynb")
    assert main(["homework", "week3.ipynb", "-o", "set"]) == 0
    assert "X = [3, 4]" in Path("set/week3.ipynb").read_text("utf-8")


def test_an_arguments_name_brings_no_code_of_the_chapter(tmp_path):
    assert main(["homework", "03", "-o", str(tmp_path), "--only", "03-ramp", "03-beat"]) == 0
    cells = notebook.read(tmp_path / "03_ramp_bound.ipynb").cells
    assert "class-run" not in [cell.id for cell in cells]


@pytest.mark.parametrize(
    ("cells", "says"),
    [
        ({"answer": "margin = 0.2\ncheck(width, margin)"}, "write a blank"),
        ({"answer": "margin = ...\ncheck(Value(0.2), margin)"}, "in a file beside it"),
        ({"answer": "margin = hinge(...)\ncheck(width, margin)"}, "hinge comes from the file"),
        ({"answer": "margin = ...\nwidth.check(margin)"}, "one call"),
        ({"answer": "margin = ...\ncheck(width, margin)\ncheck(width, 1)"}, "one call"),
        ({"no": "from week3 import doubling, width\nimport helper"}, "week3 comes from the file"),
        ({"solution": "It is a fifth."}, "no solution to read"),
    ],
)
def test_homework_that_would_leak_or_fail_is_refused(week, capsys, cells, says):
    week(**cells)
    Path("helper.py").write_text("import week3")
    assert main(["homework", "week3.ipynb", "-o", "set"]) == 1
    assert says in capsys.readouterr().err and not Path("set").exists()
