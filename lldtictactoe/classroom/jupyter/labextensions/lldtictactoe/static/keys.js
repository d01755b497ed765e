// Gives each of the course's controls its own keys, and a way in and out by keyboard.

const CONTROL = ".ttt-panel, .jp-Cell summary";
const BOARD_CELL = '.ttt-clickable .ttt-cell[tabindex="0"]';

export function activate() {
  window.addEventListener("keydown", onKey, true);
}

function onKey(event) {
  const inControl = event.target.closest?.(CONTROL);
  if (event.altKey && !event.ctrlKey && event.code === "KeyP") enterPanel(event);
  else if (inControl && event.key === "Escape") moveFocus(event, inControl.closest(".jp-Cell"));
  else if (inControl) shieldKey(event);
}

// Goes to the last panel at or above the selected cell, or else to the first below it.
function enterPanel(event) {
  const notebook = event.target.closest(".jp-Notebook");
  const selected = notebook?.querySelector(".jp-Cell.jp-mod-active");
  if (!selected) return;
  const entries = [...notebook.querySelectorAll(".ttt-panel")].map(entryOf).filter(Boolean);
  const isBelow = (entry) =>
    !selected.contains(entry) &&
    selected.compareDocumentPosition(entry) & Node.DOCUMENT_POSITION_FOLLOWING;
  moveFocus(event, entries.findLast((entry) => !isBelow(entry)) ?? entries[0]);
}

// The panel's board, or else its first button.
function entryOf(panel) {
  return panel.querySelector(BOARD_CELL) ?? panel.querySelector("button:not(.ttt-cell)");
}

function moveFocus(event, target) {
  if (!target) return;
  event.preventDefault();
  event.stopPropagation();
  target.focus();
}

// Jupyter takes keys even from a focused button: `x` cuts the notebook cell. It leaves alone an
// element that has this attribute. Keys for running and saving still go to it.
function shieldKey(event) {
  const forJupyter = (event.key === "Enter" && event.shiftKey) || event.ctrlKey || event.metaKey;
  event.target.toggleAttribute("data-lm-suppress-shortcuts", !forJupyter);
}
