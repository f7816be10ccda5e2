"""Join a deck's parts into one notebook for Voilà to run, and take the result apart again."""

import copy
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import nbformat

from coursetools import answers
from coursetools.notebook import Notebook, Screen, Task, cells_of
from coursetools.projector.decks import Part

_STAGE = "__import__('importlib').import_module('coursetools.projector._stage')"  # binds no name


class Shown(NamedTuple):
    screen: Screen  # with this run's outputs
    path: Path  # of its notebook


def notebook(parts: list[Part], scratch: Path) -> Any:
    """Each notebook once, with names of its own, as far as its last screen that is wanted."""
    cells: list[Any] = []
    order = []
    for path in dict.fromkeys(part.path for part in parts):
        same = [part for part in parts if part.path == path]
        # A notebook runs in its own folder, and must leave no files among the course's.
        folder = scratch if same[0].shipped else path.parent
        enter = nbformat.v4.new_code_cell(f"{_STAGE}.enter({str(folder)!a})")
        for cell in [enter, *_to_run(same)]:
            # Ids must differ throughout the joined notebook, so each keeps its own elsewhere.
            cell.metadata["lecturelib"] = {"path": str(path), "id": cell.id}
            cell.id = str(len(cells))
            cells.append(cell)
    for part in parts:
        ids = None if part.whole else [screen.ids for screen in part.screens]
        order.append({"path": str(part.path), "screens": ids})
    kernel = {"name": "python3", "language": "python", "display_name": "Python 3"}
    macros = [tex for part in parts for tex in part.notebook.macros]
    metadata = {"kernelspec": kernel, "order": order, "macros": macros}
    return nbformat.v4.new_notebook(cells=cells, metadata=metadata)


def _to_run(parts: list[Part]) -> Iterator[Any]:
    """The cells that these parts of one notebook need."""
    read, shipped = parts[0].notebook, parts[0].shipped
    wanted = {id for part in parts for screen in part.screens for id in screen.ids}
    votes = {task.answer.id: task for task in read.tasks if task.is_question and task.answer}
    last = max(place for place, cell in enumerate(read.cells) if cell.id in wanted)
    end = None if not shipped and any(part.whole for part in parts) else last + 1
    for cell, saved in zip(read.cells[:end], read.saved.cells, strict=False):
        saved = copy.deepcopy(saved)
        saved.id, saved.source = cell.id, cell.without_time().source
        if cell.id not in wanted and shipped and cell.only_draws:
            saved.source = ""
        elif cell.id in wanted and cell.id in votes and (check := votes[cell.id].check):
            saved.source = cell.source[: check.start] + _reveal(votes[cell.id])
        yield saved


def _reveal(task: Task) -> str:
    assert task.check
    return f"{_STAGE}.reveal({task.check.exercise}, {answers.letters(task)})"


def shown(cells: list[Any], order: list[dict[str, Any]]) -> list[Shown]:
    """The screens of that notebook once it has run. Every failure gets one, chosen or not."""
    ran: dict[str, list[Any]] = {part["path"]: [] for part in order}
    path = order[0]["path"]
    for cell in cells:
        # Voilà reports a dead kernel in a new cell of its own.
        origin = cell["metadata"].get("lecturelib", {"path": path, "id": cell["id"]})
        path = origin["path"]
        outputs = _joined(cell.get("outputs", []))
        ran[path].append({**cell, "id": origin["id"], "outputs": outputs})
    screens = {
        path: Notebook(Path(path), list(cells_of(cells))).screens for path, cells in ran.items()
    }

    def chosen(part: dict[str, Any]) -> list[Screen]:
        there = screens[part["path"]]
        if part["screens"] is None:
            return there
        return [screen for ids in part["screens"] for screen in there if set(ids) & {*screen.ids}]

    found = [Shown(screen, Path(part["path"])) for part in order for screen in chosen(part)]
    failed = [Shown(s, Path(path)) for path in screens for s in screens[path] if s.failed]
    return found + [failure for failure in failed if failure not in found]


def _joined(outputs: list[Any]) -> list[Any]:
    """The outputs, with text that was printed in several chunks as one."""
    joined: list[Any] = []
    for output in outputs:
        if joined and output["output_type"] == joined[-1]["output_type"] == "stream":
            joined[-1] = {**output, "text": joined[-1]["text"] + output["text"]}
        else:
            joined.append(output)
    return joined
