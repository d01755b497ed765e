"""The settings with which `lldtictactoe lab` starts the server. Arguments after `--` win."""

import os
from typing import Any

from lldtictactoe.classroom.course import JUPYTER_DATA


def without_jupyterlite(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
    """Leave out the extension that `site` needs. Even when disabled, it loads here, and fails."""
    extensions = page["federated_extensions"]
    kept = [each for each in extensions if not each["name"].startswith("@jupyterlite/")]
    return page | {"federated_extensions": kept}


c: Any = globals()["get_config"]()

c.ServerApp.allow_root = True  # As in any container. `lab` prints a warning.
c.ServerApp.contents_manager_class = "lldtictactoe.classroom.contents.StillContents"
c.LabApp.expose_app_in_browser = True  # The interview saves and reloads the open game.py.
c.LabApp.custom_css = True
c.ServerApp.tornado_settings = {
    "static_custom_path": [str(JUPYTER_DATA / "custom")],
    "page_config_data": {"buildCheck": False},  # Nothing here needs building.
    "page_config_hook": without_jupyterlite,
}
if os.name == "posix":  # Jupyter may choose a login shell, which drops our commands from PATH.
    c.ServerApp.terminado_settings = {"shell_command": [os.environ.get("SHELL", "sh")]}
