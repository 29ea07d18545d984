"""Make every small mechanical change to a piece of source, one at a time."""

import ast
import copy

SWAPS = {
    ast.Lt: [ast.LtE, ast.GtE],
    ast.Gt: [ast.GtE, ast.LtE],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
}


def changed(node, **fields):
    other = copy.copy(node)
    vars(other).update(fields)
    return other


def variations(node):
    if isinstance(node, ast.Compare):
        for swap in SWAPS.get(type(node.ops[0]), []):
            yield changed(node, ops=[swap()])
    if isinstance(node, (ast.BoolOp, ast.BinOp, ast.AugAssign)):
        for swap in SWAPS.get(type(node.op), []):
            yield changed(node, op=swap())
    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield ast.Constant(node.value + 1)
        yield ast.Constant(node.value - 1)
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if isinstance(node, ast.stmt) and not is_docstring:
        yield ast.Pass()


class Replace(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)


def mutants(source, functions):
    """Yield a label (function | line | change) and the new source."""
    tree = ast.parse(source)
    for position, node in enumerate(ast.walk(tree)):
        owners = [
            f.name
            for f in ast.walk(tree)
            if isinstance(f, ast.FunctionDef) and f.name in functions
            if f.body[0].lineno <= getattr(node, "lineno", 0) <= f.end_lineno
        ]
        for number, _ in enumerate(variations(node) if owners else []):
            mutant = ast.parse(source)
            old = list(ast.walk(mutant))[position]
            new = list(variations(old))[number]
            before, after = (ast.unparse(n).splitlines()[0] for n in [old, new])
            line = source.splitlines()[node.lineno - 1].split("  #")[0].strip()
            change = "dropped" if after == "pass" else f"{before} => {after}"
            label = f"{owners[0]} | {line} | {change}"
            yield label, ast.unparse(Replace(old, new).visit(mutant))
