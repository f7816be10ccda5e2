"""The statements of a code cell, the names that it binds and needs, and its value."""

import ast
import symtable
from typing import Any


def statements(source: str) -> list[ast.stmt]:
    """Those at the top level, with a magic as a call. A cell with a syntax error has none."""
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        symtable.symtable(source := TransformerManager().transform_cell(source), "<cell>", "exec")
        return ast.parse(source).body
    except (SyntaxError, ValueError):
        return []


def only_imports(source: str) -> bool:
    lines = statements(source)
    return bool(lines) and all(isinstance(line, ast.Import | ast.ImportFrom) for line in lines)


def evaluate(source: str, namespace: dict[str, Any], where: str = "<cell>") -> Any:
    """Run a cell's source, and return the value of its last line as a notebook would."""
    tree = ast.parse(source)
    last: Any = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, where, "exec"), namespace)
    return eval(compile(ast.Expression(last.value), where, "eval"), namespace) if last else None


def names(source: str) -> tuple[set[str], set[str]]:
    """The global names that a cell binds, and those that it reads before it has bound them."""
    bound: set[str] = set()
    needed: set[str] = set()
    for statement in statements(source):
        tables = [symtable.symtable(ast.unparse(statement), "<cell>", "exec")]
        top = tables[0].get_symbols()
        binds = {s.get_name() for s in top if s.is_assigned() or s.is_imported()}
        for table in tables:
            tables += table.get_children()
            symbols = table.get_symbols()
            read = {s.get_name() for s in symbols if s.is_referenced() and s.is_global()}
            # `x = x + 1` needs an earlier x. A loop that sets and reads its variable does not.
            needed |= read - bound - (set() if isinstance(statement, ast.Assign) else binds)
        if isinstance(statement, ast.AugAssign):
            needed |= binds - bound
        bound |= binds
    return bound, needed
