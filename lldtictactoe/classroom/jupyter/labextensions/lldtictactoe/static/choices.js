// Keeps the chosen options of a prediction or a quiz open when its cell is run again.
//
// A click on an option also selects its cell, so the reader's next Shift+Enter runs that cell and
// replaces its output. Choices are remembered until the browser's tab is closed.

const OPTION = "details.ttt-option";

export function activate() {
  window.addEventListener("toggle", remember, true);
  new MutationObserver(restore).observe(document.body, { childList: true, subtree: true });
}

function remember({ target: option }) {
  if (!option.matches?.(OPTION)) return;
  if (option.open) sessionStorage.setItem(keyOf(option), "open");
  else sessionStorage.removeItem(keyOf(option));
}

function restore(changes) {
  for (const node of changes.flatMap((change) => [...change.addedNodes])) {
    const options = node.matches?.(OPTION) ? [node] : (node.querySelectorAll?.(OPTION) ?? []);
    for (const option of options) option.open ||= sessionStorage.getItem(keyOf(option)) !== null;
  }
}

// An option's words and its explanation, which no other option shares.
function keyOf(option) {
  return `lldtictactoe:${option.textContent}`;
}
