"""A self-contained HTML page. It takes plain text only, so no name can turn into markup."""

import base64
import re
from html import escape
from pathlib import Path

from opencl_course.benchmark.tables import Table
from opencl_course.files import write_atomically

FILE_NAME = "report.html"

_HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { color: #1f2933; font: 16px/1.5 system-ui, sans-serif; margin: 2em auto; max-width: 62em;
       padding: 0 1em; }
h1, h2, h3, p, li { overflow-wrap: anywhere; }
h2 { border-bottom: 2px solid #2563eb; margin-top: 2em; }
h3 { font-size: 1em; margin: 1.5em 0 0.3em; }
a { color: #2563eb; }
nav ul { columns: 22em; list-style: none; padding: 0; }
.table { margin-bottom: 1em; overflow-x: auto; }
table { border-collapse: collapse; font-size: 0.9em; font-variant-numeric: tabular-nums; }
th, td { border-bottom: 1px solid #e4e7eb; padding: 0.25em 0.7em; text-align: left;
         vertical-align: top; }
th { background: #f0f4f8; }
.number { text-align: right; white-space: nowrap; }
.bad { color: #c2410c; font-weight: bold; }
img { display: block; margin: 1.5em 0; max-width: 100%; }
summary { cursor: pointer; margin: 0.5em 0; }
@media print { img, tr { break-inside: avoid; } nav { display: none; } }
</style>
"""
_NUMBER = re.compile(r"[\d.,e+\-]+\N{MULTIPLICATION SIGN}?\*?")


def _cell(tag: str, text: str, is_number: bool) -> str:
    kinds = " ".join(["number"] * is_number + ["bad"] * (text in ("failed", "missed")))
    content = re.sub(r"^`(.*)`", r"<code>\1</code>", escape(text), flags=re.DOTALL)
    return f'<{tag} class="{kinds}">{content}</{tag}>' if kinds else f"<{tag}>{content}</{tag}>"


def _table(table: Table) -> str:
    columns = [[cell for cell in column[1:] if cell] for column in zip(*table, strict=True)]
    numeric = [2 * sum(bool(_NUMBER.fullmatch(c)) for c in cells) > len(cells) for cells in columns]
    rows = [
        "".join(_cell("td" if index else "th", *each) for each in zip(row, numeric, strict=True))
        for index, row in enumerate(table)
    ]
    body = "".join(f"<tr>{row}</tr>\n" for row in rows)
    return f'<div class="table"><table>\n{body}</table></div>'


class Page:
    def __init__(self, title: str) -> None:
        self._title = escape(title)
        self._sections: list[str] = []
        self._parts: list[str] = []

    def section(self, title: str) -> None:
        name = f"section-{len(self._sections) + 1}"
        self._sections.append(f'<li><a href="#{name}">{escape(title)}</a></li>')
        self._parts.append(f'<h2 id="{name}">{escape(title)}</h2>')

    def heading(self, title: str) -> None:
        self._parts.append(f"<h3>{escape(title)}</h3>")

    def text(self, text: str) -> None:
        self._parts.append(f"<p>{escape(text)}</p>")

    def table(self, table: Table) -> None:
        self._parts.append(_table(table))

    def folded_table(self, summary: str, table: Table) -> None:
        label = f"<summary>{escape(summary)}</summary>"
        self._parts.append(f"<details>{label}{_table(table)}</details>")

    def picture(self, png: Path) -> None:
        data = base64.b64encode(png.read_bytes()).decode()
        description = escape(f"Plot: {png.stem.replace('_', ' ')}")
        self._parts.append(f'<img alt="{description}" src="data:image/png;base64,{data}">')

    def save(self, folder: Path) -> Path:
        top = [f"<title>{self._title}</title>", f"<h1>{self._title}</h1>"]
        lines = [_HEAD, *top, "<nav><ul>", *self._sections, "</ul></nav>", *self._parts, "</html>"]
        write_atomically(folder / FILE_NAME, "\n".join(lines).encode(errors="replace"))
        return folder / FILE_NAME
