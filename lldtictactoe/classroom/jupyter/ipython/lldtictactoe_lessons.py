"""IPython runs this as it starts. In the course, it says what to do about a NameError.

The course's extension runs the cells that a reader has skipped in a lesson. This is for
exercises, and for editors without the extension.
"""


def _advise_in_the_course() -> None:
    """Keep every name in here, since this file runs in the reader's own namespace."""
    from pathlib import Path

    from IPython.core.interactiveshell import ExecutionResult, InteractiveShell

    def advise(result: ExecutionResult | None) -> None:
        if result and isinstance(result.error_in_exec, NameError):
            print(
                "If that name comes from a cell above, run the cells above and then this one.\n"
                "In Jupyter: Run > Run All Above Selected Cell. In VS Code: Execute Above Cells."
            )

    if any(Path(folder, "00_start_here.ipynb").exists() for folder in (".", "..", "../notebooks")):
        InteractiveShell.instance().events.register("post_run_cell", advise)


_advise_in_the_course()
