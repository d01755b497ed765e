"""A Mermaid class diagram as a cell's output. JupyterLab draws it, offline too."""

import re
from dataclasses import dataclass
from textwrap import dedent


@dataclass(frozen=True)
class Diagram:
    text: str

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        # A diagram copied from a Markdown file comes with its fence.
        text = dedent(re.sub(r"(?m)^[ \t]*```.*$", "", self.text.lstrip("\ufeff"))).strip()
        return {"text/vnd.mermaid": text, "text/plain": text}
