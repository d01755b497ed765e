"""The Mermaid that JupyterLab bundles, asked directly."""

DRAW = """async (texts) => {
    const plugin = jupyterapp.pluginRegistry._plugins.get("@jupyterlab/mermaid-extension:core");
    const mermaid = await plugin.service.getMermaid();
    const results = [];
    for (const [number, text] of texts.entries()) {
        try {
            const { svg } = await mermaid.render(`oracle${Date.now()}x${number}`, text);
            const picture = new DOMParser().parseFromString(svg, "text/html");
            picture.querySelectorAll("style").forEach((style) => style.remove());
            results.push(picture.body.textContent);
        } catch {
            results.push(null);
        }
    }
    return results;
}"""


def drawn_words(page, texts):
    """For each diagram, the words in its picture, or None if it cannot be drawn."""
    return page.evaluate(DRAW, list(texts))
