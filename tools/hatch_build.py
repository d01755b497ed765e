"""Makes a wheel or an sdist hold the files in the manifest, and no others of the clone's."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ManifestHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # That reads the files where they are.
            return
        manifest = Path(self.root, "lldtictactoe/manifest.txt")
        for name in manifest.read_text(encoding="utf-8").splitlines():
            is_moved = self.target_name == "wheel" and not name.startswith("lldtictactoe/")
            build_data["force_include"][name] = f"lldtictactoe/course/{name}" if is_moved else name
