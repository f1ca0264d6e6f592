"""An editable Python cell. This only draws it: behaviours/python.js runs it, in a worker of its own."""

import zlib
from typing import Any

from toksite.figures.figure import Figure
from toksite.figures.parameters import Prose, Text
from toksite.figures.problems import FigureError

LONGEST = 30_000


class Python(Figure[str]):
    summary = "An editable Python cell with tokcore. With a check and a solution, it is an exercise."
    behaviours = ("python",)
    unshared = ("code", "given", "solution", "check", "output")
    sharing_note = "A link never carries code. This one opens the cell as its author wrote it."

    code = Text("The code that the reader starts from.", limit=LONGEST)
    given = Text("Code that runs first, and is shown folded away.", limit=LONGEST)
    hint = Prose("A hint that the reader can open.")
    solution = Text("Code that passes the check, in place of the starting code.", limit=LONGEST)
    check = Text("Python in which each `call == expected`, and each assert, is one case.", limit=LONGEST)
    output = Text("What a plain cell prints. The build fills this in.", limit=LONGEST)

    def compute(self) -> str:
        """The name under which the reader's code is kept. Other changes to the page leave it the same."""
        if not self.code.strip():
            raise FigureError("A Python cell needs code, if only a comment to start from.", "code")
        if self.check and not self.solution:
            raise FigureError("A check needs a solution, so that the build can prove it fair.", "check")
        if self.solution and not self.check:
            raise FigureError("A solution needs a check. Add lines of the form call == expected.", "solution")
        if self.tries:
            raise FigureError("A Python cell has nothing to try: the reader edits its code.", "try")
        return f"{zlib.crc32((self.code + self.check).encode(errors='replace')):08x}"

    def facts(self, view: str) -> dict[str, Any]:
        return {} if self.check else {"output": self.output}
