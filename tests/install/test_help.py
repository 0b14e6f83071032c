"""The plugin carries a Help page for each source and filter, with every property on it."""
import base64
import os
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

BUILD = Path(os.environ["HEBBIAN_BUILD_DIR"])
HELP = BUILD / "plugin/native/paraview_help/HebbianLearning.qch"


def pages():
    with closing(sqlite3.connect(f"{HELP.as_uri()}?mode=ro", uri=True)) as database:
        rows = database.execute(
            "SELECT Name, Data FROM FileNameTable JOIN FileDataTable ON FileId = Id").fetchall()
    # Qt puts the length before the compressed bytes.
    return {name: zlib.decompress(data[4:]).decode() for name, data in rows if data}


def test_every_property_is_on_its_proxys_page():
    found = pages()
    groups = [ElementTree.parse(path).find("ProxyGroup") for path in (BUILD / "xml").glob("*.xml")]
    assert groups
    for group in groups:
        proxy = group.find("SourceProxy")
        page = found[f"{group.get('name')}.{proxy.get('name')}.html"]
        for setting in proxy.iterfind("*[@label][Documentation]"):
            # ParaView lists no buttons.
            assert setting.tag == "Property" or f">{setting.get('label')}<" in page


def test_the_pages_are_inside_the_plugin():
    plugin = BUILD / "lib/hebbian-learning/HebbianLearning/HebbianLearning.so"
    assert base64.b64encode(HELP.read_bytes()[:48]) in plugin.read_bytes()
