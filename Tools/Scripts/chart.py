"""Draws docs/images/speed.svg from the table of processor time in docs/performance.md."""

from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
WIDTH, LEFT, LINE = 760, 210, 22
TITLE = "Processor milliseconds a frame on OpenGL, with the rasteriser off; shorter is faster"
NOTE = "Each contender but the hand-instanced one is given one draw for each object."
LABELS = {"Dihedral": "Dihedral", "tuned": "OpenGL, instanced by hand", "direct": "OpenGL, a call for each",
          "sokol": "sokol_gfx"}


def read_times() -> dict[str, dict[str, str]]:
    """Each scene's time for each contender, without its spread."""
    page = (DOCS / "performance.md").read_text(encoding="utf-8")
    section = page.split("## Processor time")[1].split("\n## ")[0]
    rows = [line.replace("`", "").strip("| ").split(" | ") for line in section.splitlines() if line.startswith("|")]
    return {row[0]: {name: cell.split()[0] for name, cell in zip(rows[0], row) if name in LABELS} for row in rows[2:]}


def text(x: float, line: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{line * LINE + 15:.0f}" {attributes}>{escape(words)}</text>'


def main() -> None:
    scenes = read_times()
    scale = (WIDTH - LEFT - 70) / max(float(cell) for times in scenes.values() for cell in times.values())
    parts = [text(10, 0.3, TITLE, 'font-size="17" font-weight="bold"'), text(10, 1.3, NOTE, 'fill="#57606a"')]
    line = 2.8
    for name, times in scenes.items():
        parts.append(text(10, line, name, 'font-weight="bold"'))
        for contender, cell in times.items():
            line += 1
            length = float(cell) * scale
            color = "#1f6feb" if contender == "Dihedral" else "#9aa4af"
            parts += [text(LEFT - 8, line, LABELS[contender], 'text-anchor="end"'),
                      f'<rect x="{LEFT}" y="{line * LINE + 2:.0f}" width="{length:.0f}" height="17" fill="{color}"/>',
                      text(LEFT + length + 6, line, cell)]
        line += 1.5
    body = "\n".join(parts)
    (DOCS / "images" / "speed.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" viewBox="0 0 {WIDTH} {line * LINE:.0f}" '
        f'font-family="sans-serif" font-size="14">\n<rect width="100%" height="100%" fill="white"/>\n{body}\n</svg>\n',
        encoding="utf-8")


if __name__ == "__main__":
    main()
