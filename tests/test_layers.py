import ast

from conftest import ROOT

# A module may import only from those before it.
ORDER = """errors story progress atomic text_files spreadsheet languages wording settings kinds runtimes places photos
vision writing headlines translation stages pipeline archive exports newsroom webapp training cli"""


def test_imports_point_one_way():
    order, upward = ORDER.split(), []
    for path in [*(ROOT / "imagenews").rglob("*.py"), *(ROOT / "webapp").glob("*.py")]:
        own = path.relative_to(ROOT).with_suffix("").parts[path.is_relative_to(ROOT / "imagenews")]
        for node in ast.walk(ast.parse(path.read_bytes())) if own not in ("__init__", "__main__") else ():
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("imagenews."):
                upward += [(path.name, node.module)] * (order.index(node.module.split(".")[1]) > order.index(own))
    assert upward == []
