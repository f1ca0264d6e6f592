"""An exercise's check: Python in which each statement `call == expected`, and each assert, is one case."""

import ast
import inspect
from typing import Any, NamedTuple

LONGEST_VALUE = 600


def shorten(text: str) -> str:
    return text if len(text) <= LONGEST_VALUE else text[:LONGEST_VALUE] + " …\n"


class Mismatch(BaseException):
    """The first case that failed. It is no Exception, so that a check's own `except` lets it through."""

    def __init__(self, message: str, details: dict[str, str]) -> None:
        self.message = message
        self.details = details


class Case(NamedTuple):
    call: ast.expr
    expected: ast.expr | None  # None asks only for something true.
    advice: ast.expr | None


class Check(ast.NodeTransformer):
    def __init__(self, source: str) -> None:
        self._source = source
        self._cases: list[Case] = []
        self._passed = 0
        tree = ast.parse(source, "check")
        self._own_names = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
        self._own_names |= {name.id for name in _names_in(tree) if isinstance(name.ctx, ast.Store)}
        self._code = compile(ast.fix_missing_locations(self.visit(tree)), "check", "exec")

    def run(self, readers_names: dict[str, Any]) -> int:
        """How many cases passed. The first that does not raises Mismatch."""
        exec(self._code, readers_names | {"__try_case__": self._try_case, "__names__": locals})
        return self._passed

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        return self._as_case(node.value, None) if _sides(node.value) else node

    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        return self._as_case(node.test, node.msg)

    def _as_case(self, test: ast.expr, advice: ast.expr | None) -> ast.stmt:
        call, expected = _sides(test) or (test, None)
        self._cases.append(Case(call, expected, advice))
        return ast.parse(f"__try_case__({len(self._cases) - 1}, globals() | __names__())").body[0]

    def _try_case(self, index: int, names: dict[str, Any]) -> None:
        def evaluate(expression: ast.expr) -> Any:
            return eval(compile(ast.Expression(expression), "check", "eval"), names)

        def mismatch() -> Mismatch:
            return Mismatch(str(evaluate(case.advice)) if case.advice else "Not yet.", details)

        case = self._cases[index]
        expected = evaluate(case.expected) if case.expected else True
        # Written down before the call, which may change its arguments.
        details = {"Input": self._describe(case.call, names), "Expected": shorten(repr(expected))}
        try:
            got = evaluate(case.call)
        except Exception as error:
            raise mismatch() from error
        if not (got == expected if case.expected else got):
            details["Got"] = shorten(repr(got))
            raise mismatch()
        self._passed += 1

    def _describe(self, call: ast.expr, names: dict[str, Any]) -> str:
        """The call as it was written, after the values that the check gave to the names in it."""
        used = dict.fromkeys(name.id for name in _names_in(call) if name.id in self._own_names & names.keys())
        values = [shorten(f"{name} = {names[name]!r}") for name in used if not inspect.isroutine(names[name])]
        return "\n".join([*map(str.rstrip, values), ast.get_source_segment(self._source, call) or ""])


def _sides(test: ast.expr) -> tuple[ast.expr, ast.expr] | None:
    match test:
        case ast.Compare(left=call, ops=[ast.Eq()], comparators=[expected]):
            return call, expected
    return None


def _names_in(tree: ast.AST) -> list[ast.Name]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
