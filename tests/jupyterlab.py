"""Real JupyterLab in Chromium, for the browser tests and the benchmark."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = (
    os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
)
NO_CHROMIUM = "no Chromium: put `chromium` on PATH, or set CHROMIUM to a browser's path"
NEEDS_A_BROWSER = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)]
TOKEN = "lldtictactoe"
LAB = ("lldtictactoe", "lab", "--")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Off-screen cells would otherwise be left out of the page.
SETTINGS = {"@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"}}

expect.set_options(timeout=30_000)


@contextmanager
def running_lab(scratch, program=LAB):
    """Start `lldtictactoe lab` as a learner would, on a course folder inside the scratch folder."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    for name, values in SETTINGS.items():
        path = scratch / "settings" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    homes = {"JUPYTERLAB_SETTINGS_DIR": "settings", "JUPYTERLAB_WORKSPACES_DIR": "workspaces"}
    homes |= {"JUPYTER_DATA_DIR": "data", "JUPYTER_CONFIG_DIR": "config", "IPYTHONDIR": "ipython"}
    command = [sys.executable, "-m", *program, "--no-browser"]
    command += ["--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={TOKEN}"]
    command += ["--LabApp.extension_manager=readonly"]
    environment = os.environ | {name: str(scratch / folder) for name, folder in homes.items()}
    with (scratch / "log").open("w") as log, sync_playwright() as playwright:
        server = subprocess.Popen(command, cwd=scratch, env=environment, stdout=log, stderr=log)
        try:
            url = f"http://127.0.0.1:{port}"
            _wait_for(url, scratch / "log")
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
            yield Lab(browser, url, scratch / "tictactoe-course")
        finally:
            server.terminate()
            with suppress(subprocess.TimeoutExpired):
                server.wait(10)
            server.kill()  # If a request was under way, one of Jupyter's threads never ends.
            server.wait()


def _wait_for(url, log):
    for _ in range(300):
        with suppress(OSError), urlopen(f"{url}/api"):
            return
        time.sleep(0.2)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")


class Lab:
    def __init__(self, browser, url, folder):
        self.folder, self._url = folder, url
        self._context = browser.new_context()  # One for all pages, so that scripts stay cached.
        self.page = None

    def open(self, notebook=None, height=1000, width=1280):
        """Open a notebook, or with none, go where the server sends a newcomer."""
        workspace = f"/lab/workspaces/w{time.time_ns()}/tree/{notebook}" if notebook else "/"
        return self.visit(workspace, height, width)

    def visit(self, address, height=1000, width=1280):
        if self.page:
            self.page.close()
        self.page = self._context.new_page()
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.goto(f"{self._url}{address}?token={TOKEN}")
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status "
            "== 'idle'"
        )
        return self.page

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")

    def run(self, source):
        """Run code in the open notebook's kernel, and return what it printed or raised."""
        return self.page.evaluate(
            """async (code) => {
              const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
              const future = kernel.requestExecute({ code });
              let text = "";
              future.onIOPub = ({ content }) => (text += content.text ?? content.traceback ?? "");
              await future.done;
              return text;
            }""",
            source,
        )

    def type_into(self, editor, text):
        editor.click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)


def cell(board, row, col):
    return board.get_by_role("button", name=f"row {row}, column {col}:")


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)
