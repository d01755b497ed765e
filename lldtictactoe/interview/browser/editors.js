// The learner's files, where they are open in JupyterLab's editor.

// `lldtictactoe lab` exposes the application. Elsewhere the learner saves and reloads by hand.
function openPythonFiles() {
  const widgets = [...(window.jupyterapp?.shell.widgets("main") ?? [])];
  return widgets.filter((widget) => widget.context?.path.endsWith(".py"));
}

async function saveEditors() {
  const unsaved = openPythonFiles().filter(({ context }) => context.model.dirty);
  await Promise.allSettled(unsaved.map(({ context }) => context.save()));
}

function refreshEditors({ rewritten, removed }) {
  for (const editor of openPythonFiles().filter(({ context }) => !context.model.dirty)) {
    const isOpenFile = (path) => path.endsWith(`/${editor.context.path}`);
    if (isOpenFile(rewritten)) editor.context.revert();
    else if (removed.some(isOpenFile)) editor.close();
  }
}
