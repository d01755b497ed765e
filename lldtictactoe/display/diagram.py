"""A Mermaid class diagram as a cell's output. JupyterLab draws it, offline too."""

from dataclasses import dataclass
from textwrap import dedent


@dataclass(frozen=True)
class Diagram:
    text: str

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        text = dedent(self.text).strip()
        return {"text/vnd.mermaid": text, "text/plain": text}
