import nbformat
from conftest import ROOT
from nbclient import NotebookClient


def outputs_of(name):
    notebook = nbformat.read(ROOT / "notebooks" / name, as_version=4)
    NotebookClient(notebook, timeout=900, resources={"metadata": {"path": ROOT / "notebooks"}}).execute()
    return str([cell.get("outputs") for cell in notebook.cells])


def test_the_walk_through_the_chain_runs():
    shown = outputs_of("chain.ipynb")
    assert "'captioner': 'vgg16-lstm'" in shown.replace("\\'", "'") and "no fact has" in shown and "leaflet" in shown


def test_the_results_have_their_tables_and_curves():
    shown = outputs_of("results.ipynb")
    assert "BLEU-4" in shown and "ROUGE-L" in shown and "image/png" in shown
