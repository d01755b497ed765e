// On the course's website: opens the first lesson, and says where work is kept and how to get it.

import { zipOf } from "./zip.js";

const KEPT = "Your work is kept only in this browser's storage. Clearing the site's data deletes it.";
const NO_FILES =
  "Python cannot reach your files here, so the map and the interviews will not work. " +
  "Open this site over https, in a window that is not private.";
const BAR_HEIGHT = "34px";
const BAR_STYLE = `position:fixed; inset:0 0 auto; height:${BAR_HEIGHT}; padding:0 12px; gap:12px;
  display:flex; align-items:center; justify-content:space-between; line-height:1.1;
  font:var(--jp-ui-font-size1) var(--jp-ui-font-family); color:var(--jp-ui-font-color1);
  background:var(--jp-layout-color2)`;

export function activate(app) {
  const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const firstLesson = config.lldtictactoeFirstLesson;
  if (!firstLesson) return; // This is an installed Jupyter.

  const href = new URL("custom.css", import.meta.url);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  navigator.storage?.persist(); // Asks the browser not to clear the storage when its disk is full.
  const wasAskedFor = new URLSearchParams(location.search).has("path");
  app.restored.then(() => {
    addBar(app);
    if (wasAskedFor || documents(app).length) return;
    app.commands.execute("docmanager:open", { path: firstLesson });
  });
}

function addBar(app) {
  const words = document.createElement("span");
  words.textContent = navigator.serviceWorker ? KEPT : `${KEPT} ${NO_FILES}`;
  const button = document.createElement("button");
  button.textContent = "Download my work";
  button.style.whiteSpace = "nowrap";
  button.onclick = async () => {
    button.disabled = true;
    await download(app).catch((error) => (words.textContent = `The download failed: ${error}`));
    button.disabled = false;
  };
  const bar = document.createElement("aside");
  bar.style.cssText = BAR_STYLE;
  bar.append(words, button);
  document.body.append(bar);
  app.shell.node.style.top = BAR_HEIGHT;
  app.shell.update();
}

function documents(app) {
  return [...app.shell.widgets("main")].filter((widget) => widget.context);
}

async function download(app) {
  const unsaved = documents(app).filter(({ context }) => context.model.dirty);
  // Jupyter reports a file that it cannot save. The others are still worth having.
  await Promise.allSettled(unsaved.map(({ context }) => context.save()));
  const zip = await zipOf(await filesIn(app.serviceManager.contents, ""));
  const link = { href: URL.createObjectURL(zip), download: "tictactoe-course.zip" };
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
