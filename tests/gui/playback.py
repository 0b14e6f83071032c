"""Drives the real ParaView window with its own event player.

The player finishes each event, and the timers that it started, before it plays the next.
"""
import json
import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

WINDOW = "pqClientMainWindow"
PANEL = f"{WINDOW}/propertiesDock/propertiesPanel"
FIELDS = (f"{PANEL}/scrollArea/qt_scrollarea_viewport/scrollAreaWidgetContents/PropertiesFrame"
          "/ProxyPanel")
SOURCES, FILTERS = "menuSources/Hebbian Learning", "menuFilters/Hebbian Learning"
TABS = f"{WINDOW}/centralwidget/MultiViewWidget/CoreWidget/qt_tabwidget_stackedwidget"

# A recent Qt warns of ParaView 6.0's colour editor while it holds a lock. The Python shell can
# deadlock on printing that.
os.environ["QT_LOGGING_RULES"] = "qt.core.qobject.connect.warning=false"


class Session:
    """Collects what a user does. A widget that is missing or wrong makes ParaView fail."""

    def __init__(self, folder):
        self.folder = folder
        self.events = ElementTree.Element("pqevents")
        self.menu("menu_View", "Python Shell")
        self.python(f"import sys; sys.path.append({str(Path(__file__).parents[1] / 'paraview')!r})")
        self.python(f"exec(open({str(Path(__file__).with_name('probe.py'))!r}).read())")

    def send(self, widget, command, arguments=""):
        ElementTree.SubElement(self.events, "pqevent", object=widget, command=command,
                               arguments=str(arguments))

    def menu(self, path, item):
        if "/" in path:
            # ParaView 5.13 makes a menu's categories when it opens.
            self.send(f"{WINDOW}/menubar", "activate", path.split("/")[0])
        self.send(f"{WINDOW}/menubar/{path}", "activate", item)

    def pick_file(self, dialog, path):
        self.send(f"{WINDOW}/{dialog}", "filesSelected", path)

    def choose(self, name, entry):
        self.send(f"{FIELDS}/{name}/ComboBox", "activated", entry)

    def tick(self, name):
        self.send(f"{FIELDS}/{name}/CheckBox", "set_boolean", "true")

    def apply(self):
        self.send(f"{PANEL}/Accept", "activate")

    def expect(self, widget, **qualities):
        for quality, value in qualities.items():
            ElementTree.SubElement(self.events, "pqcheck", object=f"{FIELDS}/{widget}",
                                   property=quality, arguments=json.dumps(value).strip('"'))

    def drag(self, tab, frame, start, end):
        """Places are shares of the view's width and height, from its upper left."""
        view = f"{TABS}/MultiViewWidget{tab}/Container/{frame}/CentralWidgetFrame/Viewport"
        for command, (x, y), held in (("mousePress", start, 1), ("mouseMove", end, 1),
                                      ("mouseRelease", end, 0)):
            self.send(view, command, f"({x},{y},1,{held},0)")

    def python(self, statement):
        self.send(f"{WINDOW}/pythonShellDock/pythonShell/consoleWidget", "executeCommand",
                  statement)

    def note(self, name, expression):
        """Keeps the value that an expression has at this moment, in the terms of probe.py."""
        self.python(f"note({name!r}, {expression})")

    def options(self):
        """What ParaView's command line needs to play the events and then leave."""
        script = self.folder / "events.xml"
        ElementTree.ElementTree(self.events).write(script)
        return ["--dr", f"--test-script={script}", "--exit"]

    def play(self, *command, **options):
        """Runs a command that starts ParaView, and gives the notes by name."""
        notes = self.folder / "notes.json"
        notes.write_text("")
        result = subprocess.run(command, cwd=self.folder, stdout=subprocess.PIPE,
                                stderr=subprocess.STDOUT, text=True, timeout=300, **options)
        assert result.returncode == 0, result.stdout
        assert not re.search(r"Traceback|WARN\||ERR\||icon pixmap", result.stdout), result.stdout
        return dict(map(json.loads, notes.read_text().splitlines()))
