// Runs the cells of the course's notebooks. Any other notebook runs as usual.
//
// Jupyter erases a cell's output as soon as it is asked to run it, even if no kernel is there yet.
// Here a cell keeps its output until its turn comes. And a lesson looks already run, so readers
// skip cells: there, the cells above that this kernel has not run go first.

export const provides = "INotebookCellExecutor";

const LOADING = "Python is loading. Your cell will run as soon as it is ready.";
const NOT_RUN = "A cell above did not finish, so the one that you chose was not run.";
const PATIENCE_MS = 500;
const OF_THE_COURSE = /^\s*(from|import) lldtictactoe\b/m;
const OF_A_LESSON = /^from lldtictactoe\.display\.quiz import/m;
const NEW_KERNEL = ["starting", "restarting", "autorestarting", "dead"];

export function activate(app, jupyter) {
  const queues = new WeakMap();
  return {
    runCell(request) {
      const { cell, notebook, sessionContext: session } = request;
      const isOurs = session && cell.model.type === "code" && has(notebook, OF_THE_COURSE);
      if (!isOurs) return jupyter.runCell(request);
      if (!queues.has(session)) queues.set(session, new CellQueue(session, jupyter, app.shell));
      return queues.get(session).add(request);
    },
  };
}

// Runs one notebook's cells, one at a time. After a failure, those that were waiting are dropped.
class CellQueue {
  #session;
  #jupyter;
  #shell;
  #last = null; // Whether the last cell in the queue succeeds, as a promise.
  #ran = new Set(); // The cells that this kernel has run with no error.

  constructor(session, jupyter, shell) {
    this.#session = session;
    this.#jupyter = jupyter;
    this.#shell = shell;
    session.kernelChanged.connect(() => this.#ran.clear());
    session.statusChanged.connect((_, status) => NEW_KERNEL.includes(status) && this.#ran.clear());
  }

  async add(request) {
    const turn = this.#run(request, this.#last);
    const succeeds = (this.#last = turn.catch(() => false));
    try {
      return await turn;
    } finally {
      if (this.#last === succeeds) this.#last = null;
      if (!request.cell.isDisposed) request.cell.model.executionState = "idle";
    }
  }

  async #run(request, before) {
    request.cell.model.executionState = "running";
    if (before && !(await before)) return false;
    if (!this.#ran.size && !(await this.#waitForKernel())) return false;
    for (const cell of this.#skippedAbove(request)) {
      if (await this.#execute({ ...request, cell }).catch(() => false)) continue;
      const passOver = () => this.#ran.add(cell.model.id) && this.add(request).catch(() => {});
      const actions = [{ label: "Run it anyway", callback: passOver }];
      this.#jupyter.Notification.warning(NOT_RUN, { autoClose: 15_000, actions });
      this.#notebookOf(cell)?.scrollToCell(cell);
      return false;
    }
    return this.#execute(request);
  }

  // Returns whether the kernel has answered. It does not if it is shut down or restarted first.
  async #waitForKernel() {
    const { Notification } = this.#jupyter;
    let notice;
    const timer = setTimeout(() => {
      notice = Notification.emit(LOADING, "in-progress", { autoClose: false });
    }, PATIENCE_MS);
    try {
      await this.#session.ready;
      if (this.#session.hasNoKernel) await this.#session.startKernel();
      const { kernel } = this.#session.session;
      // A click then runs the learner's code on the same thread as a cell does.
      kernel.commsOverSubshells = "disabled";
      await kernel.requestExecute({ code: "", silent: true, store_history: false }).done;
      return true;
    } catch {
      return false;
    } finally {
      clearTimeout(timer);
      if (notice) Notification.dismiss(notice);
    }
  }

  #skippedAbove({ cell, notebook }) {
    const isLesson = has(notebook, OF_A_LESSON) && !/(^|\/)exercises\//.test(this.#session.path);
    const cells = (isLesson && this.#notebookOf(cell)?.widgets) || [];
    const above = cells.slice(0, cells.indexOf(cell));
    return above.filter(({ model }) => model.type === "code" && !this.#ran.has(model.id));
  }

  // Not `cell.parent`: that can be null while the cell waits its turn.
  #notebookOf(cell) {
    const contents = [...this.#shell.widgets("main")].map((panel) => panel.content);
    return contents.find((content) => content?.widgets?.includes?.(cell));
  }

  async #execute(request) {
    const { id } = request.cell.model;
    this.#ran.delete(id);
    const succeeded = await this.#jupyter.runCell(request);
    if (succeeded) this.#ran.add(id);
    return succeeded;
  }
}

function has(notebook, pattern) {
  const isCode = (cell) => cell.type === "code";
  return [...notebook.cells].filter(isCode).some((cell) => pattern.test(cell.sharedModel.source));
}
