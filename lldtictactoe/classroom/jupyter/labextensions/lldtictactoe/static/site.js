// On the course's website: opens the first lesson, says where work is kept and how to get it, and
// says how to stop a cell.

import { zipOf } from "./zip.js";

const KEPT =
  "Your work is kept only in this browser's storage. Clearing the site's data deletes it, " +
  "and Safari may do so after a week without a visit.";
const NO_FILES =
  "Python cannot reach your files here, so the map and the interviews will not work. " +
  "Open this site over https, in a window that is not private.";
const STILL_RUNNING =
  "A cell is still running. If it is stuck, restart the kernel: Stop does not work here. " +
  "Your code is kept.";
const LONG_RUN_MS = 15_000;
const NARROW = "(max-width: 760px)";
const NAME_KEY = "lldtictactoe:name";
const BAR_STYLE = `position:fixed; inset:0 0 auto; padding:5px 12px; gap:12px;
  display:flex; align-items:center; justify-content:space-between;
  font:var(--jp-ui-font-size1)/1.15 var(--jp-ui-font-family); color:var(--jp-ui-font-color1);
  background:var(--jp-layout-color2)`;

export function activate(app, jupyter) {
  const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const firstLesson = config.lldtictactoeFirstLesson;
  if (!firstLesson) return; // This is an installed Jupyter.

  const href = new URL("custom.css", import.meta.url);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  navigator.storage?.persist(); // Asks the browser not to clear the storage when its disk is full.
  offerRestarts(jupyter);
  const wasAskedFor = new URLSearchParams(location.search).has("path");
  // On a phone, the file browser would leave no room for the document.
  const makeRoom = () => matchMedia(NARROW).matches && app.shell.collapseLeft();
  app.shell.currentChanged.connect(makeRoom);
  app.commands.commandExecuted.connect((_, { id, result }) => {
    // A link to a notebook shows its folder too.
    if (["filebrowser:open-path", "filebrowser:go-to-path"].includes(id)) result.then(makeRoom);
  });
  app.restored.then(() => {
    addBar(app, jupyter);
    makeRoom();
    if (wasAskedFor || documents(app).length) return;
    app.commands.execute("docmanager:open", { path: firstLesson });
  });
}

// A browser cannot interrupt Python, so a cell that runs for long gets a button that restarts it.
function offerRestarts({ NotebookActions, Notification }) {
  NotebookActions.executionScheduled.connect((_, { notebook }) => {
    const session = notebook.parent.sessionContext;
    const actions = [{ label: "Restart the kernel", callback: () => session.restartKernel() }];
    let notice;
    const timer = setTimeout(() => {
      notice = Notification.warning(STILL_RUNNING, { autoClose: false, actions });
    }, LONG_RUN_MS);
    session.statusChanged.connect(function onStatus(_, status) {
      if (status === "busy") return;
      session.statusChanged.disconnect(onStatus);
      clearTimeout(timer);
      if (notice) Notification.dismiss(notice);
    });
  });
}

function addBar(app, jupyter) {
  const words = document.createElement("span");
  words.textContent = navigator.serviceWorker ? KEPT : `${KEPT} ${NO_FILES}`;
  const button = document.createElement("button");
  button.textContent = "Download my work";
  button.onclick = async () => {
    button.disabled = true;
    try {
      const name = await askForName(jupyter);
      if (name) await download(app, `${name}.zip`);
    } catch (error) {
      words.textContent = `The download failed: ${error}`;
    }
    button.disabled = false;
  };
  const bar = document.createElement("aside");
  bar.style.cssText = BAR_STYLE;
  bar.append(words, button);
  document.body.append(bar);
  new ResizeObserver(() => {
    app.shell.node.style.top = `${bar.offsetHeight}px`;
    app.shell.update();
  }).observe(bar);
}

// Returns the name for the zip, which tells an instructor whose it is. Cancel gives null.
async function askForName({ InputDialog }) {
  const { value } = await InputDialog.getText({
    title: "Download my work",
    label: "Your name, to put on the file. If you hand it in, write it as your class list does.",
    text: localStorage.getItem(NAME_KEY) ?? "",
    okLabel: "Download",
  });
  if (value === null) return null;
  localStorage.setItem(NAME_KEY, value.trim());
  return value.trim() || "tictactoe-course";
}

function documents(app) {
  return [...app.shell.widgets("main")].filter((widget) => widget.context);
}

async function download(app, name) {
  const unsaved = documents(app).filter(({ context }) => context.model.dirty);
  // Jupyter reports a file that it cannot save. The others are still worth having.
  await Promise.allSettled(unsaved.map(({ context }) => context.save()));
  const zip = await zipOf(await filesIn(app.serviceManager.contents, ""));
  const link = { href: URL.createObjectURL(zip), download: name };
  Object.assign(document.createElement("a"), link).click();
}

// Returns [path, bytes] for the file, or for each file in the folder.
async function filesIn(contents, path) {
  const { type, format, content } = await contents.get(path, { content: true });
  if (type === "directory") {
    return (await Promise.all(content.map((entry) => filesIn(contents, entry.path)))).flat();
  }
  if (format === "base64") return [[path, Uint8Array.from(atob(content), (c) => c.charCodeAt(0))]];
  const text = format === "json" ? JSON.stringify(content, null, 1) : content;
  return [[path, new TextEncoder().encode(text)]];
}
