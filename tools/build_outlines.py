"""Rebuild imagenews/exports/outlines.json.gz: Natural Earth's 1:10m countries (public domain).

npm pack world-atlas@2.0.2 && tar xzf world-atlas-2.0.2.tgz
python tools/build_outlines.py package/countries-10m.json
"""

import gzip
import json
import sys
from pathlib import Path

from imagenews.exports.map import OUTLINES


def main() -> None:
    topology = json.loads(Path(sys.argv[1]).read_bytes())
    countries = topology["objects"]["countries"]["geometries"]
    polygons = [
        polygon
        for country in countries
        for polygon in (country["arcs"] if country["type"] == "MultiPolygon" else [country["arcs"]])
    ]
    outlines = {**topology["transform"], "arcs": topology["arcs"], "polygons": polygons}
    OUTLINES.write_bytes(gzip.compress(json.dumps(outlines, separators=(",", ":")).encode(), mtime=0))


if __name__ == "__main__":
    main()
