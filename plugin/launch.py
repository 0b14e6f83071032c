"""The second half of scripts/run: reads its options, then opens or writes the figure.

This file runs twice. In plain Python it chooses a ParaView program and starts it; inside that
program it draws what the environment variable REQUEST describes.
"""
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

REQUEST = "HEBBIAN_FIGURE"
SCREEN = "-screen 0 1920x1200x24"
FIRST_FIGURE = ["--rule", "Bounded", "--basins"]


def launch(words: list[str]) -> int:
    # Inside ParaView, the package must come from the plugin rather than from beside this file.
    from hebbian_learning._common import command_line, definitions

    parts = (Path(__file__).resolve().parents[1] / "xml/parts").glob("*.xml")
    xml = "".join(part.read_text(encoding="utf-8") for part in parts)
    properties, output = command_line.parse(
        "scripts/run", words or FIRST_FIGURE,
        definitions.within(ElementTree.fromstring(f"<parts>{xml}</parts>")))
    has_display = bool(os.environ.get("DISPLAY"))
    if has_display and not output:
        # Without --dr, the welcome dialog would hold up the script until it was closed.
        command = ["paraview", "--dr", "-geometry", "1360x860", f"--script={__file__}"]
    else:
        output = os.path.abspath(output or command_line.DEFAULT_OUTPUT)
        command = ["pvpython", "--dr", "--force-offscreen-rendering", __file__]
        if not has_display:
            # ParaView connects twice, and would find a resetting server closed.
            command = ["xvfb-run", "--auto-servernum", f"--server-args={SCREEN} -noreset", *command]
    request = json.dumps({"properties": properties, "output": output})
    return subprocess.call(command, env={**os.environ, REQUEST: request})


def draw(properties: dict[str, Any], output: str) -> None:
    import paraview.simple  # noqa: F401 (it loads the plugin, and so the next module)

    import hebbian_learning

    if not output:
        hebbian_learning.figure(**properties)
        return
    try:
        hebbian_learning.figure(**properties).save(output)
    except (TypeError, ValueError, OSError, RuntimeError) as error:
        print(f"scripts/run: {error}", file=sys.__stderr__, flush=True)
        # sys.exit() crashes pvpython once it has a render view.
        os._exit(1)
    print(output)


if REQUEST in os.environ:
    draw(**json.loads(os.environ.pop(REQUEST)))
elif __name__ == "__main__":
    sys.exit(launch(sys.argv[1:]))
