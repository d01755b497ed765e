"""The built site in Chromium, served under a sub-path, for the browser tests and the benchmark."""

import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from playwright.sync_api import sync_playwright

from tests.jupyterlab import CHROMIUM, QUIET, Lab
from tests.local_pyodide import local_pyodide
from tests.support import cli

SUB_PATH = "teaching/design"
IS_READY = """() => {
  const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
  return kernel?.status == "idle";
}"""
RUN_ALL = """() => {
  window.hasRun = false;
  jupyterapp.commands.execute("notebook:run-all-cells").finally(() => (window.hasRun = true));
}"""
OUTPUTS = """() => jupyterapp.shell.currentWidget.content.model.toJSON().cells
  .filter((cell) => cell.cell_type == "code").map((cell) => cell.outputs)"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def running_site(scratch, *options):
    folder = scratch / "www" / SUB_PATH
    build(folder, *options)
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=scratch / "www"))
    Thread(target=server.serve_forever, daemon=True).start()
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
            yield Site(browser, f"http://127.0.0.1:{server.server_port}/{SUB_PATH}/", folder)
    finally:
        server.shutdown()
        server.server_close()


def build(folder, *options):
    result = cli("site", folder, "--pyodide", local_pyodide(), *options)
    assert result.exit_code == 0, result.output


class Site(Lab):
    """One learner's browser. `elsewhere` lists what it asked of any other host."""

    def __init__(self, browser, url, folder):
        super().__init__(browser, url, folder)
        self.elsewhere = []
        self._context.on("request", self._note)

    def forget_everything(self):
        """Become a browser with no cache and no storage."""
        browser = self._context.browser
        self._context.close()
        self.__init__(browser, self._url, self.folder)

    def _note(self, request):
        if request.url.startswith("http") and not request.url.startswith("http://127.0.0.1:"):
            self.elsewhere.append(request.url)

    def open(self, notebook=None, height=1000, width=1280, is_ready=True):
        """Open a notebook alone, or with none, go where the site sends a newcomer."""
        if self.page:
            self.page.close()
        self.page = self._context.new_page()
        self.page.set_viewport_size({"width": width, "height": height})
        address = f"lab/index.html?workspace=w{time.time_ns()}&path={notebook}" if notebook else ""
        self.page.goto(self._url + address)
        if is_ready:
            self.page.wait_for_function(IS_READY, timeout=90_000)
        return self.page

    def run_all(self):
        self.page.evaluate(RUN_ALL)
        self.page.wait_for_function("window.hasRun", timeout=600_000)

    def outputs(self):
        """The outputs of each code cell of the open notebook."""
        return self.page.evaluate(OUTPUTS)

    def set_code(self, source, index=0):
        """Replace the text of a code cell."""
        self.page.evaluate(
            """([source, index]) => [...jupyterapp.shell.currentWidget.content.model.cells]
              .filter((cell) => cell.type == "code")[index].sharedModel.setSource(source)""",
            [source, index],
        )

    def run_alone(self, *sources):
        """Run these cells, in place of the notebook's and with no name defined. Return outputs."""
        self.page.evaluate(
            """(sources) => {
              const model = jupyterapp.shell.currentWidget.content.model.sharedModel;
              model.deleteCellRange(0, model.cells.length);
              model.insertCells(0, sources.map((source) => ({ cell_type: "code", source })));
            }""",
            ["%reset -f", *sources],
        )
        self.run_all()
        return self.outputs()[1 : 1 + len(sources)]
