// What every panel needs from the page: its own keys, and word when its kernel has gone.

const SUPPRESS = "data-lm-suppress-shortcuts";
const GONE = "The kernel that ran this has gone. To wake it, run the cells again, from the top.";
const SILENT = "The kernel does not answer. If it is not busy, it has gone: run the cells again.";
const PATIENCE_MS = 3000;
const BOARD_CELL = '.ttt-clickable .ttt-cell[tabindex="0"]';

function onKey(event) {
  const inPanel = event.target.closest?.(".ttt-panel");
  if (event.altKey && !event.ctrlKey && event.code === "KeyP") enterBoard(event);
  else if (inPanel && event.key === "Escape") leavePanel(event);
  else if (inPanel) shieldKey(event);
}

// The way in: the last board at or above the selected cell, or else the first below it.
function enterBoard(event) {
  const selected = event.target.closest(".jp-Notebook")?.querySelector(".jp-Cell.jp-mod-active");
  if (!selected) return;
  const boards = [...selected.closest(".jp-Notebook").querySelectorAll(BOARD_CELL)];
  const isBelow = (board) =>
    !selected.contains(board) &&
    selected.compareDocumentPosition(board) & Node.DOCUMENT_POSITION_FOLLOWING;
  moveFocus(event, boards.findLast((board) => !isBelow(board)) ?? boards[0]);
}

function leavePanel(event) {
  moveFocus(event, event.target.closest(".jp-Cell"));
}

function moveFocus(event, target) {
  if (!target) return;
  event.preventDefault();
  event.stopPropagation();
  target.focus();
}

// JupyterLab takes keys even from a focused button: `x` cuts the notebook cell. It leaves alone
// an element that has the SUPPRESS attribute. Keys for running and saving still go to it.
function shieldKey(event) {
  const forJupyter = (event.key === "Enter" && event.shiftKey) || event.ctrlKey || event.metaKey;
  event.target.toggleAttribute(SUPPRESS, !forJupyter);
}

function initialize() {
  if (window.tttOnKey) return;
  window.tttOnKey = onKey;
  window.addEventListener("keydown", onKey, true);
}

// ipywidgets marks a panel when its kernel restarts. It does not when the kernel or the server
// stops, so each touch of the panel also asks the kernel whether it is there.
function watchKernel(model, panel, notice) {
  let unanswered;
  const isGone = () => panel.classList.contains("jupyter-widgets-disconnected");
  const say = (otherwise) => (notice.textContent = isGone() ? GONE : otherwise);

  function ask() {
    unanswered ??= setTimeout(() => say(SILENT), PATIENCE_MS);
    model.send({});
  }

  model.on("msg:custom", () => {
    unanswered = clearTimeout(unanswered);
    say("");
  });
  panel.addEventListener("pointerdown", ask);
  panel.addEventListener("keydown", ask);
  new MutationObserver(() => say("")).observe(panel, { attributeFilter: ["class"] });
  say("");
}

function render({ model, el }) {
  el.classList.add("ttt-gone");
  el.role = "alert";
  requestAnimationFrame(function whenAttached() {
    const panel = el.parentElement;
    if (!panel) return requestAnimationFrame(whenAttached);
    panel.tabIndex = -1; // Or a click on plain text would hand the keys to the notebook.
    watchKernel(model, panel, el);
  });
}

export default { initialize, render };
