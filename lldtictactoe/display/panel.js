// Tells a panel's kernel when the panel is looked at, and tells the reader when the kernel has gone.

const GONE = "The kernel that ran this has gone. To wake it, run the cells again, from the top.";
const SILENT = "The kernel does not answer. If it is not busy, it has gone: run the cells again.";
const PATIENCE_MS = 3000;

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

// Asks for a refresh when the panel comes into view, and when a file is saved while it is in view.
function keepFresh(model, panel) {
  let inView = false;
  const refresh = () => inView && !document.hidden && model.send({ refresh: true });
  new IntersectionObserver((entries) => {
    inView = entries.at(-1).isIntersecting;
    refresh();
  }).observe(panel);
  for (const name of ["visibilitychange", "focus", "ttt-saved"]) addEventListener(name, refresh);
}

function render({ model, el }) {
  el.classList.add("ttt-gone");
  el.role = "alert";
  requestAnimationFrame(function whenAttached() {
    const panel = el.parentElement;
    if (!panel) return requestAnimationFrame(whenAttached);
    panel.tabIndex = -1; // Or a click on plain text would hand the keys to the notebook.
    watchKernel(model, panel, el);
    if (model.get("keeps_fresh")) keepFresh(model, panel);
  });
}

export default { render };
