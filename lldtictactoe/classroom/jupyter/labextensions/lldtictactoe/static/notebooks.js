// Acts as a notebook is opened or saved.
//
// A live widget does not outlast its kernel, and would say "model not found" on another day. So
// the course's own outputs are opened and saved as their still pictures.

const WIDGET = "application/vnd.jupyter.widget-view+json";
const FACTS = "application/vnd.lldtictactoe.facts+json";

export function activate(app) {
  const { contents } = app.serviceManager;
  const [get, save] = [contents.get.bind(contents), contents.save.bind(contents)];
  contents.get = async (path, options) => withStills(await get(path, options));
  contents.save = (path, file) => save(path, withStills(file));
  contents.fileChanged.connect(() => window.dispatchEvent(new Event("ttt-saved"))); // For the map.
}

function withStills(file) {
  if (file?.type !== "notebook" || !file.content?.cells) return file;
  const cells = file.content.cells.map((cell) =>
    cell.outputs ? { ...cell, outputs: cell.outputs.flatMap(stillOf).map(withLinesJoined) } : cell,
  );
  return { ...file, content: { ...file.content, cells } };
}

// A file keeps text as a list of lines. Jupyter's server joins them, and JupyterLite does not. Its
// page then tries for ever to draw a saved diagram.
function withLinesJoined(output) {
  if (!output.data) return output;
  const joined = ([kind, value]) =>
    Array.isArray(value) && !kind.endsWith("json") ? [kind, value.join("")] : [kind, value];
  return { ...output, data: Object.fromEntries(Object.entries(output.data).map(joined)) };
}

function stillOf(output) {
  if (!output.data?.[FACTS]) return [output]; // It is not one of the course's.
  if (output.metadata?.progress) return [];
  const { [WIDGET]: _live, ...data } = output.data;
  return [{ ...output, data }];
}
