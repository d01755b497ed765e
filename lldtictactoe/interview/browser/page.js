// Shows the HTML that page.py sends, and sends back presses, drafts and the time that has passed.
// page.py puts clock.js and editors.js before this.

const DOUBLE_CLICK_MS = 400;

function readForm(el) {
  const form = {};
  for (const field of el.querySelectorAll("textarea[name], input[name]")) {
    form[field.name] ??= [];
    if (field.checked ?? true) form[field.name].push(field.value);
  }
  return form;
}

function onKey(event) {
  if (event.key !== "Enter") return;
  // JupyterLab would swallow the line break. And a key that is held down must press only once.
  if (event.target.matches("textarea")) event.stopPropagation();
  else if (event.repeat) event.preventDefault();
}

function render({ model, el }) {
  const clock = new Clock(model, el);
  let shown = {};
  let sent = {}; // The form as the kernel last knew it.
  let pressed = null; // From a press until the page that answers it.
  let pressedAt = -Infinity;
  el.classList.add("iv");

  // A press sends the whole form. A mere report sends only what was edited here, or an idle
  // second panel would overwrite the draft of the first.
  function send(press) {
    const form = readForm(el);
    const edited = Object.entries(form).filter(([name, value]) => `${value}` !== `${sent[name]}`);
    const fields = press ? form : Object.fromEntries(edited);
    sent = form;
    model.send({ page: shown.id, watched: clock.takeStretch(), form: fields, ...press });
  }

  // Not `disabled`, which would drop the keyboard focus.
  function updateButtons() {
    const locked = Boolean(pressed) || Date.now() - pressedAt < DOUBLE_CLICK_MS || clock.gone;
    for (const button of el.querySelectorAll("button")) button.ariaDisabled = locked;
  }

  async function onClick(event) {
    const justPressed = Date.now() - pressedAt < 2 * DOUBLE_CLICK_MS;
    if (event.detail > 1 && justPressed) return event.preventDefault();
    const button = event.target.closest("button");
    if (!button || button.ariaDisabled === "true") return;
    [pressed, pressedAt] = [button, Date.now()];
    updateButtons();
    button.dataset.label = button.textContent;
    button.textContent = button.dataset.busy ?? button.textContent;
    if ("saves" in button.dataset) await saveEditors();
    send({ action: button.name, value: button.value });
  }

  function showPage() {
    const hadFocus = el.contains(document.activeElement);
    shown = model.get("page");
    el.innerHTML = shown.html;
    sent = readForm(el);
    if (pressed && hadFocus) {
      const same = el.querySelector(`[data-slot="${pressed.dataset.slot}"]`);
      (same || el.querySelector("[data-focus]"))?.focus({ preventScroll: true });
    }
    if (pressed) setTimeout(reveal, 250, shown.has_result);
    if (pressed && shown.cleared) refreshEditors(shown.cleared);
    pressed = null;
    tick();
  }

  function showProblem(message) {
    el.querySelector(".iv-problem").textContent = message.problem;
    clock.askedAt = null;
    if (!(message.pressed && pressed)) return;
    pressed.textContent = pressed.dataset.label;
    pressed = null;
  }

  // Called once the widgets under the page have been drawn or removed.
  function reveal(theResult) {
    if (theResult) el.nextElementSibling?.scrollIntoView({ block: "nearest" });
    else el.scrollIntoView({ block: "nearest" });
  }

  function tick() {
    if (!pressed) clock.draw(); // The wait for an answer is not counted.
    updateButtons();
    if (clock.reportIsDue) send();
  }

  el.addEventListener("click", onClick);
  el.addEventListener("change", () => send());
  el.addEventListener("keydown", onKey);
  model.on("change:page", showPage);
  model.on("change:clock", () => (clock.askedAt = null));
  model.on("msg:custom", showProblem);
  showPage();
  const timer = setInterval(tick, 200);
  return () => clearInterval(timer);
}

export default { render };
