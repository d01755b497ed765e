// Draws the `view` that grid.py sends, and sends back the cell that was clicked.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function add(parent, tag, className, attributes = {}) {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function addAxisLabel(parent, text) {
  add(parent, "span", "ttt-axis", { "aria-hidden": true }).textContent = text;
}

// One cell at a time is in the tab order; the arrow keys move within the board.
function focusCell(buttons, target) {
  for (const button of buttons.flat()) button.tabIndex = button === target ? 0 : -1;
  target.focus();
}

function build(board, rows, cols, model) {
  board.replaceChildren();
  const side = Math.max(22, Math.min(56, Math.floor(420 / Math.max(rows, cols))));
  const fitted = `(100cqw - 32px) / ${cols} - 3px`; // The panel's width, less the axis and gaps.
  board.style.setProperty("--side", `clamp(12px, ${fitted}, ${side}px)`);
  board.setAttribute("aria-label", `Board of ${rows} rows and ${cols} columns`);

  const header = add(board, "div", "ttt-row ttt-header", { "aria-hidden": true });
  for (let col = -1; col < cols; col++) addAxisLabel(header, col < 0 ? "" : col);

  const buttons = Array.from({ length: rows }, (_, row) => {
    const line = add(board, "div", "ttt-row", { role: "row" });
    addAxisLabel(line, row);
    return Array.from({ length: cols }, (_, col) => {
      const cell = add(line, "div", "ttt-slot", { role: "gridcell" });
      const button = add(cell, "button", "ttt-cell", { tabindex: -1 });
      button.onclick = () => {
        focusCell(buttons, button);
        if (model.get("clickable")) model.send({ row, col, version: model.get("view").version });
      };
      button.onkeydown = (event) => {
        if (!(event.key in ARROWS)) return;
        event.preventDefault();
        const [down, right] = ARROWS[event.key];
        focusCell(buttons, buttons[row + down]?.[col + right] ?? button);
      };
      return button;
    });
  });
  buttons[0][0].tabIndex = 0;
  return buttons;
}

function paint(buttons, view) {
  const states = { last: "last move", line: "winning line", shaded: "shaded" };
  const members = Object.keys(states).map((state) => [state, new Set(view[state].map(String))]);
  buttons.forEach((line, row) =>
    line.forEach((button, col) => {
      const key = `${row},${col}`;
      const mark = view.grid[row][col];
      const note = view.notes[key] ?? "";
      const active = members.filter(([, cells]) => cells.has(key)).map(([state]) => state);
      const words = [mark || "empty", note, ...active.map((state) => states[state])];
      button.textContent = mark || note;
      button.dataset.mark = mark;
      button.className = ["ttt-cell", ...active.map((state) => `ttt-${state}`)].join(" ");
      button.ariaLabel = `row ${row}, column ${col}: ${words.filter(Boolean).join(", ")}`;
    }),
  );
}

function render({ model, el }) {
  const board = add(el, "div", "ttt-board", { role: "grid" });
  const caption = add(el, "div", "ttt-caption", { role: "status" });
  const problem = add(el, "div", "ttt-problem", { role: "alert" });
  const printed = add(el, "pre", "ttt-printed");
  let buttons = [[]];

  function update() {
    const view = model.get("view");
    if (!view.grid) return;
    const [rows, cols] = [view.grid.length, view.grid[0].length];
    if (buttons.length !== rows || buttons[0].length !== cols) {
      buttons = build(board, rows, cols, model);
    }
    paint(buttons, view);
    board.classList.toggle("ttt-clickable", model.get("clickable"));
    caption.textContent = view.caption;
    problem.textContent = view.problem;
    printed.textContent = view.printed && `Your code printed:\n${view.printed}`;
  }

  update();
  model.on("change:view", update);
  return () => model.off("change:view", update);
}

export default { render };
