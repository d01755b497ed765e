"""How JupyterLab reads and writes a course's notebooks."""

from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from lldtictactoe.classroom.outputs import keep_stills


class StillContents(AsyncLargeFileManager):
    """Saves each live board as its still picture, and does the same on opening a notebook."""

    async def get(self, *arguments: Any, **options: Any) -> Any:
        model = await super().get(*arguments, **options)  # type: ignore[no-untyped-call]
        return _with_stills(model)

    async def save(self, model: Any, path: str = "") -> Any:
        return await super().save(_with_stills(model), path)  # type: ignore[no-untyped-call]


def _with_stills(model: Any) -> Any:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])
    return model
