"""Draws the README's chart from the first table under "Selectors" in `docs/benchmarks.md`."""

from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).parents[1] / "docs"
TOOLS = ("parsel", "lxml", "selectolax", "turbohtml", "frostwork", "structominer")


def read_times():
    """Each corpus's milliseconds a page, by tool."""
    section = (DOCS / "benchmarks.md").read_text(encoding="utf-8").split("## Selectors")[1]
    table = section[section.index("\n|") :].strip().split("\n\n")[0]
    header, _, *rows = (
        [cell.strip() for cell in line.split("|")[1:-1]] for line in table.split("\n")
    )
    return {row[0]: [float(row[header.index(tool)]) for tool in TOOLS] for row in rows}


def main():
    times = read_times()
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "chart", "font.size": 10})
    figure, panels = plt.subplots(
        1, len(times), figsize=(10, 2.5), sharey=True, layout="constrained"
    )
    colours = ["#c2571a" if tool == "structominer" else "#b8bec6" for tool in TOOLS]
    for panel, (corpus, values) in zip(panels, times.items(), strict=True):
        panel.bar_label(panel.barh(TOOLS, values, color=colours), fmt="%.2f", padding=3)
        panel.set(title=corpus, xticks=[], xlim=(0, max(values) * 1.25), frame_on=False)
        panel.tick_params(length=0)
    panels[0].invert_yaxis()
    figure.suptitle("Milliseconds a page for eight fields, from bytes to values (less is better)")
    figure.savefig(DOCS / "images/speed.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
