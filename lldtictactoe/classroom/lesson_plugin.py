"""A pytest plugin that keeps nbval from passing a broken lesson, or failing a sound one."""

import warnings
from collections import defaultdict
from collections.abc import Generator
from pathlib import Path
from typing import Any

import nbformat
import nbval.plugin
import pytest
from IPython.core.displayhook import DisplayHook
from IPython.core.inputtransformer2 import TransformerManager
from nbval.kernel import RunningKernel
from nbval.plugin import IPyNbCell, IPyNbFile

from lldtictactoe.classroom.course import is_backup
from lldtictactoe.classroom.outputs import WIDGET, comparable

PRESS = "from lldtictactoe.display.audit import press_everything\n\npress_everything()"


class UncheckedOutput(UserWarning):
    """The cell shows something that nbval cannot compare."""


def pytest_configure() -> None:
    nbval.plugin.RunningKernel = _start_kernel


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    return is_backup(collection_path) or None  # False would overrule pytest's own choices.


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    """End each notebook with one more cell, which presses its widgets."""
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        report.result.append(
            IPyNbCell.from_parent(
                collector,
                name="Widgets",
                cell_num=len(report.result),
                cell=nbformat.v4.new_code_cell(PRESS, execution_count=0),
                options=defaultdict(bool),
            )
        )
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """Compare a cell's outputs by their facts, and fail a cell that did not really run."""
    if not isinstance(item, IPyNbCell):
        return (yield)
    compare = item.compare_outputs
    item.compare_outputs = lambda new, stored: compare(*comparable(_shown(item, new), stored))
    yield
    if item.cell.execution_count is None and item.cell.source.strip():
        item.raise_cell_error("The cell has no stored run to compare with. Run it and save.")
    for output in item.test_outputs:
        if output.get("name") == "stderr" and output.text.startswith("UsageError:"):
            item.raise_cell_error(f"The cell did not run. {output.text}")
        if problem := _unchecked(output.get("data", {})):
            warnings.warn(f"{item.nodeid}: {problem}", UncheckedOutput, stacklevel=1)
    return None


def _shown(item: IPyNbCell, outputs: list[Any]) -> list[Any]:
    """Drop the value of a cell that ends in `;`. Jupyter hides it, and nbval does not."""
    source = TransformerManager().transform_cell(item.cell.source)
    if DisplayHook.semicolon_at_end_of_expression(source):
        return [output for output in outputs if output["output_type"] != "execute_result"]
    return outputs


def _start_kernel(*arguments: Any, **options: Any) -> RunningKernel:
    """Start a kernel, and try once more if another process took one of its ports first."""
    try:
        return RunningKernel(*arguments, **options)
    except RuntimeError:
        return RunningKernel(*arguments, **options)


def _unchecked(data: dict[str, Any]) -> str:
    """Return a warning if nbval cannot compare this output, or else ""."""
    if "image/png" in data and data.get("text/plain", "<").startswith("<"):
        return "nbval ignores pixels; use lldtictactoe.display.charts, which adds the numbers."
    if WIDGET in data and "text/html" not in data:
        return "nbval sees only the start of a widget's repr; wrap it in a Panel with a still."
    return ""
