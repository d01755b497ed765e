// The course's extension for JupyterLab and Notebook 7. Each module named below is one plugin.
//
// Jupyter looks for an object with `init` and `get`, which a bundler would usually write. The
// plugins import nothing, so this short one will do, and there is nothing to build.

(window._JUPYTERLAB ??= {}).lldtictactoe = {
  init() {},
  async get() {
    const names = ["keys", "choices", "notebooks", "slow_start", "site"];
    const plugins = await Promise.all(
      names.map(async (name) => {
        const { activate } = await import(`./${name}.js`);
        return { id: `lldtictactoe:${name}`, autoStart: true, activate };
      }),
    );
    return () => ({ __esModule: true, default: plugins });
  },
};
