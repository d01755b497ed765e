// The clock ticks in the browser, so it never occupies the kernel.

const REPORT_EVERY_MS = 10_000;

function clockText(seconds) {
  const whole = Math.floor(Math.abs(seconds));
  const text = `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
  return seconds < 0 ? `${text} over` : text;
}

// Tied to the model and not to a view, so it goes on while the learner is in another tab.
function initialize({ model }) {
  const timer = setInterval(() => model.get("state").running && model.send({}), REPORT_EVERY_MS);
  return () => clearInterval(timer);
}

function render({ model, el }) {
  el.role = "timer";
  el.style.cssText = "font:600 26px/1.2 var(--jp-ui-font-family);padding-right:16px";
  let received = Date.now();

  function draw() {
    const { left, running } = model.get("state");
    const seconds = left - (running ? (Date.now() - received) / 1000 : 0);
    el.textContent = clockText(seconds);
    el.style.color = seconds < 0 ? "#d9650d" : "var(--jp-ui-font-color1)";
  }

  model.on("change:state", () => {
    received = Date.now();
    draw();
  });
  draw();
  const timer = setInterval(draw, 500);
  return () => clearInterval(timer);
}

export default { initialize, render };
