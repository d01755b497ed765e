// The interview's clock.

const REPORT_EVERY_MS = 3_000;
const UNANSWERED_MS = 15_000;
// A longer gap between ticks means that the computer slept. A hidden tab ticks once a minute.
const LONGEST_TICK_MS = { visible: 5_000, hidden: 70_000 };

function clockText(seconds) {
  const whole = Math.floor(Math.abs(seconds));
  const text = `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
  return seconds < 0 ? `${text} over` : text;
}

// It ticks in the browser, and only while this view exists. The kernel adds up what it reports.
class Clock {
  constructor(model, el) {
    Object.assign(this, { model, el, askedAt: null, visibility: document.visibilityState });
    this.kernelId = model.widget_manager?.kernel?.id;
    this.awakeSince = this.reportedTo = this.lastTick = Date.now();
  }

  // The stretch of time since the last report, in seconds.
  takeStretch() {
    this.noticeSleep();
    const start = this.reportedTo;
    this.reportedTo = Date.now();
    this.askedAt ??= Date.now();
    return [start / 1000, this.reportedTo / 1000];
  }

  noticeSleep() {
    const now = Date.now();
    if (now - this.lastTick > LONGEST_TICK_MS[this.visibility]) {
      this.awakeSince = this.reportedTo = now;
    }
    this.lastTick = now;
    this.visibility = document.visibilityState;
  }

  // ipywidgets marks a view when its kernel restarts, but not when it is shut down or replaced.
  get gone() {
    const replaced = this.model.widget_manager?.kernel?.id !== this.kernelId;
    return replaced || Boolean(this.el.closest(".jupyter-widgets-disconnected"));
  }

  get reportIsDue() {
    const due = Date.now() - this.reportedTo >= REPORT_EVERY_MS;
    return due && this.model.get("clock").running && !this.gone;
  }

  draw() {
    this.noticeSleep();
    const { left, running, at } = this.model.get("clock");
    const unanswered = this.askedAt !== null && Date.now() - this.askedAt > UNANSWERED_MS;
    const ticking = running && !this.gone && !unanswered;
    const since = Math.max(0, Date.now() - Math.max(at * 1000, this.awakeSince)) / 1000;
    const seconds = ticking ? left - since : left;
    this.show("[role=timer]", clockText(seconds)).classList.toggle("iv-over", seconds < 0);
    const silence = unanswered ? "Waiting for the kernel, which is busy or has gone." : "";
    this.show(".iv-clock-note", this.gone ? "The clock has stopped: its kernel has gone." : silence);
  }

  show(selector, text) {
    const element = this.el.querySelector(selector);
    if (element.textContent !== text) element.textContent = text;
    return element;
  }
}
