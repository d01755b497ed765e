// Lets a board start late.
//
// anywidget gives a widget 2 seconds to start, and never draws one that took longer. A busy page
// can stall for that long. anywidget has no setting for the limit, so its timer is made longer.

const ANYWIDGETS_LIMIT_MS = 2_000;
const OUR_LIMIT_MS = 600_000;

export function activate() {
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => {
    const isThatTimer = ms === ANYWIDGETS_LIMIT_MS && new Error().stack.includes("/anywidget/");
    return timeout(isThatTimer ? OUR_LIMIT_MS : ms);
  };
}
