"""In JupyterLab, a click on a link brings the cell that it names into view."""

from tools import browser, chapters

CURRENT = "jupyterapp.shell.currentWidget"
# The top of the cell is on the screen, with room to read it, and has stopped moving.
ARRIVED = f"""async ([path, id]) => {{
    if ({CURRENT}.context.path !== path) return false;
    const notebook = {CURRENT}.content, cell = notebook.widgets.find(c => c.model.id === id);
    const tops = new Set();
    for (let frame = 0; frame < 4; frame++) {{
        if (!cell?.node.isConnected || !cell.node.offsetHeight) return false;
        const box = cell.node.getBoundingClientRect(), view = notebook.node.getBoundingClientRect();
        if (box.top < view.top - 2 || box.top + Math.min(box.height, 150) > view.bottom + 2)
            return false;
        tops.add(Math.round(box.top));
        await new Promise(requestAnimationFrame);
    }}
    return tops.size === 1;
}}"""


def follow(page, source, target):
    """Show the cell `source`, click its link to `target`, and wait to get there."""
    browser.command(page, "docmanager:open", path=f"{source[0]}.ipynb")
    page.evaluate(
        f"""async id => {{
            await {CURRENT}.revealed;
            const notebook = {CURRENT}.content;
            await notebook.scrollToItem(notebook.widgets.findIndex(c => c.model.id === id));
        }}""",
        source[1],
    )
    here = browser.cell(page, source[1]).locator("visible=true")
    link = here.locator(f'a[href*="{target[0]}.ipynb"][href$="#cell-id={target[1]}"]').first
    link.click()
    arrive(page, target)


def arrive(page, target):
    page.evaluate(
        f"""async ([place, seconds]) => {{
            const deadline = performance.now() + 1000 * seconds;
            while (!await ({ARRIVED})(place)) {{
                if (performance.now() > deadline) throw new Error(`${{place}} is not in view`);
                await new Promise(requestAnimationFrame);
            }}
        }}""",
        [[f"{target[0]}.ipynb", target[1]], browser.PATIENCE],
    )


def test_links_lead_to_their_cells_before_and_after_run_all(window):
    ramp = "03_ramp_bound"
    ids = [cell.id for cell in chapters.read(ramp).cells]
    terms = [p for p in chapters.read("results").cell("glossary").links if p[0] == ramp]
    terms.sort(key=lambda place: ids.index(place[1]))
    with browser.tab(window, "results", fresh=False) as page:
        # Within a notebook that is still being drawn, and then to one that is not open.
        follow(page, ("results", "title"), ("results", "symbols"))
        follow(page, ("results", "statements"), (ramp, "proposition"))
        for run in (False, True):
            if run:
                browser.run_all(page)
            follow(page, (ramp, "ex-size"), (ramp, "proposition"))
            # To a notebook that is open behind this one, far down it and then far up.
            for term in (terms[-1], terms[0]):
                follow(page, ("results", "glossary"), term)
