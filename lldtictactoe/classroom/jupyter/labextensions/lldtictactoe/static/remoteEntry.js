// The course's extension for JupyterLab and Notebook 7. Each module named below is one plugin.
//
// Jupyter looks for an object with `init` and `get`, which a bundler would usually write. This
// short one will do, so there is nothing to build.

(window._JUPYTERLAB ??= {}).lldtictactoe = {
  init(shared) {
    this.shared = shared; // Jupyter's own packages, by name and then by version.
  },
  async get() {
    const load = async (name) => (await Object.values(this.shared[name])[0].get())();
    const jupyter = {
      ...(await load("@jupyterlab/apputils")),
      ...(await load("@jupyterlab/notebook")),
    };
    const names = ["keys", "choices", "notebooks", "running", "slow_start", "site"];
    const plugins = await Promise.all(
      names.map(async (name) => {
        const { activate, provides } = await import(`./${name}.js`);
        return {
          id: `lldtictactoe:${name}`,
          autoStart: true,
          provides: jupyter[provides],
          activate: (app) => activate(app, jupyter),
        };
      }),
    );
    return () => ({ __esModule: true, default: plugins });
  },
};
