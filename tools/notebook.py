"""Edit a notebook as text: `open` writes NAME.edit.md beside it, and `save` folds that back in."""

import subprocess
import sys
from pathlib import Path

import click
import jupytext
import nbformat
from jupytext.combine import combine_inputs_with_outputs
from nbclient import NotebookClient

from lldtictactoe.classroom.outputs import keep_stills

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
KEPT = ("tags", "jupyter")  # The second says whether a cell starts folded.
notebooks = click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command("open")
@notebooks
def open_as_text(paths: tuple[Path, ...]) -> None:
    """Write the text view of each notebook."""
    for path in paths:
        view = path.with_suffix(".edit.md")
        if view.exists():
            raise click.ClickException(f"{view} is already open: save it or delete it.")
        jupytext.write(jupytext.read(path), view, fmt="md")


@main.command()
@notebooks
def save(paths: tuple[Path, ...]) -> None:
    """Take in the text view if there is one, format the code, and refresh a lesson's outputs."""
    for path in paths:
        view = path.with_suffix(".edit.md")
        if view.exists():
            _take_in(view, path)
        subprocess.run([sys.executable, "-m", "ruff", "format", "-q", path], check=True)
        notebook = nbformat.read(path, as_version=4)
        _strip(notebook, keep_outputs=False)
        if "notebooks" in path.resolve().parts[-3:-1]:
            client = NotebookClient(notebook, kernel_name="python3", coalesce_streams=True)
            client.execute(cwd=path.parent)
            _strip(notebook, keep_outputs=True)
        nbformat.write(notebook, path)
        view.unlink(missing_ok=True)


def _take_in(view: Path, path: Path) -> None:
    """Cells that are still recognisable keep their ids, which keeps diffs small."""
    notebook = jupytext.read(view, fmt="md")
    if path.exists():
        notebook = combine_inputs_with_outputs(notebook, jupytext.read(path), "md")
    nbformat.write(notebook, path)


def _strip(notebook: nbformat.NotebookNode, keep_outputs: bool) -> None:
    """Drop timings and widget state."""
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        cell.metadata = nbformat.from_dict({k: v for k, v in cell.metadata.items() if k in KEPT})
        if cell.cell_type == "code" and not keep_outputs:
            cell.outputs, cell.execution_count = [], None
    keep_stills(notebook)


if __name__ == "__main__":
    main()
