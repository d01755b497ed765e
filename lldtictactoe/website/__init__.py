"""The course as a static JupyterLite site, which runs in a browser tab with nothing to install.

`build` writes the site, from the files that `published` chooses.
`startup`, `locks` and `marked_cells` run in its kernels. The extension's `site.js` adds the bar
with the download button.
"""
