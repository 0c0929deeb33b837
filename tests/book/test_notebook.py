"""The example notebook runs from top to bottom on the saved results."""

import nbformat
from nbclient import NotebookClient
from opencl_course import paths
from opencl_course.benchmark import load


def test_the_notebook_runs_and_draws():
    path = paths.ROOT / "docs" / "explore_results.ipynb"
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": path.parent}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    printed = "".join(output.get("text", "") for output in outputs)
    assert load(paths.ROOT / "data" / "runs" / "gpu.json").devices[0]["device"] in printed
    assert "times the best so far" in printed
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 2
