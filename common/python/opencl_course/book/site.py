"""Runs Sphinx on the manuscript, and puts the finished site in place of the last one."""

import io
import os
import re
import shutil
import tempfile
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from opencl_course import docs, paths
from opencl_course.book import manuscript
from opencl_course.errors import CourseError

_MARK = ".opencl-course-book"
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def _stale_pages() -> list[str]:
    return [
        f"{paths.shown(page)}: a listing or table is out of date. Run `python3 course.py docs`."
        for page in docs.pages()
        if docs.refreshed(page) != page.read_text(encoding="utf-8")
    ]


def _run_sphinx(pages: Path, site: Path, cache: Path) -> list[str]:
    warnings, settings = io.StringIO(), Path(__file__).parent
    with patch_docutils(settings), docutils_namespace():
        Sphinx(pages, settings, site, cache, "html", status=None, warning=warnings).build()
    shutil.copyfile(site / "README.html", site / "index.html")
    text = _COLOUR.sub("", warnings.getvalue()).replace(f"{pages}{os.sep}", "")
    return [line for line in text.splitlines() if line.strip()]


def build(folder: Path) -> list[str]:
    """Returns the faults, such as broken links. The site is written in spite of them."""
    is_free = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if not is_free and not (folder / _MARK).exists():
        raise CourseError(f"{paths.shown(folder)} exists and is not a book. Name a new folder.")
    faults = _stale_pages()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".book-", dir=folder.parent) as name:
        work = Path(name).resolve()
        manuscript.write(work / "pages")
        faults += _run_sphinx(work / "pages", work / "site", work / "cache")
        (work / "site" / _MARK).write_text("Building the book again replaces this whole folder.\n")
        if folder.exists():
            folder.rename(work / "old")
        (work / "site").rename(folder)
    return faults
