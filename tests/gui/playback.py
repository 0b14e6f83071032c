"""Drives the real ParaView window with its own event player.

The player finishes each event, and the timers that it started, before it plays the next.
"""
import json
import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

HERE = Path(__file__).parent
WINDOW = "pqClientMainWindow"
PANEL = f"{WINDOW}/propertiesDock/propertiesPanel"
FIELDS = (f"{PANEL}/scrollArea/qt_scrollarea_viewport/scrollAreaWidgetContents/PropertiesFrame"
          "/ProxyPanel")
SOURCES, FILTERS = "menuSources/Hebbian Learning", "menuFilters/Hebbian Learning"
CORE = f"{WINDOW}/centralwidget/MultiViewWidget/CoreWidget"
TABS = f"{CORE}/qt_tabwidget_stackedwidget"
COMPLAINT = r"Traceback|WARN\||ERR\||ERROR|Warning: vtk|icon pixmap"

# A recent Qt warns of ParaView 6.0's colour editor while it holds a lock. The Python shell can
# deadlock on printing that.
os.environ["QT_LOGGING_RULES"] = "qt.core.qobject.connect.warning=false"


class Session:
    """Collects what a user does. A widget that is missing or wrong makes ParaView fail."""

    def __init__(self, folder):
        self.folder = folder
        self.events = ElementTree.Element("pqevents")
        self.menu("menu_View", "Python Shell")
        self._type(f"import sys; sys.path += {[str(HERE), str(HERE.with_name('paraview'))]}")
        self._type("from probe import run")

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

    def tick(self, name, is_on=True):
        self.send(f"{FIELDS}/{name}/CheckBox", "set_boolean", json.dumps(is_on))

    def toggle_layer(self, label):
        self.send(f"{FIELDS}/Layers/Menu", "activate", label)

    def name_file(self, path, setting="SaveAs"):
        self.send(f"{FIELDS}/{setting}/FileChooser/FileLineEdit", "set_string", path)

    def open_figure(self):
        """Of Oja's rule."""
        self.menu(SOURCES, "HebbianFigure")
        self.apply()

    def undo(self, times=1, action="actionUndo"):
        """Past the last step, the button does nothing."""
        for _ in range(times):
            self.send(f"{WINDOW}/MainControlsToolbar/{action}", "activate")

    def redo(self, times=1):
        self.undo(times, "actionRedo")

    def open_tab(self, title):
        self.send(f"{CORE}/qt_tabwidget_tabbar", "set_tab_with_text", title)

    def close_tab(self):
        """The oldest one."""
        for command, held in (("mousePress", 1), ("mouseRelease", 0)):
            self.send(f"{CORE}/qt_tabwidget_tabbar/close", command, f"1,{held},0,5,5")

    def apply(self):
        self.send(f"{PANEL}/Accept", "activate")

    def expect(self, widget, **qualities):
        for quality, value in qualities.items():
            ElementTree.SubElement(self.events, "pqcheck", object=f"{FIELDS}/{widget}",
                                   property=quality, arguments=json.dumps(value).strip('"'))

    def expect_waiting(self, is_waiting):
        ElementTree.SubElement(self.events, "pqcheck", object=f"{PANEL}/Accept",
                               property="enabled", arguments=json.dumps(is_waiting))

    def drag_slider(self, slider, first, *places):
        """Places are in pixels from its left end, and the first is on its handle."""
        self.send(slider, "mousePress", f"1,1,0,{first},8")
        for place in places:
            self.send(slider, "mouseMove", f"1,1,0,{place},8")
        self.send(slider, "mouseRelease", f"1,0,0,{places[-1]},8")

    def drag(self, tab, frame, start, end):
        """Places are shares of the view's width and height, from its upper left."""
        view = f"{TABS}/MultiViewWidget{tab}/Container/{frame}/CentralWidgetFrame/Viewport"
        moves = [("mouseMove", end, 1)] * (start != end)
        for command, (x, y), held in (("mousePress", start, 1), *moves, ("mouseRelease", end, 0)):
            self.send(view, command, f"({x},{y},1,{held},0)")

    def python(self, statement):
        self._type(f"run({statement!r})")

    def _type(self, line):
        self.send(f"{WINDOW}/pythonShellDock/pythonShell/consoleWidget", "executeCommand", line)

    def note(self, name, expression):
        """Keeps the value that an expression has at this moment, in the terms of probe.py."""
        self.python(f"note({name!r}, {expression})")

    def options(self):
        """What ParaView's command line needs to play the events and then leave."""
        script = self.folder / "events.xml"
        ElementTree.ElementTree(self.events).write(script)
        return ["--dr", f"--test-script={script}", "--exit"]

    def play(self, *command, allowed="(?!)", **environment):
        """Runs a command that starts ParaView, and gives the notes by name."""
        notes = self.folder / "notes.json"
        notes.write_text("")
        result = subprocess.run(command, cwd=self.folder, stdout=subprocess.PIPE,
                                stderr=subprocess.STDOUT, text=True, timeout=1800,
                                env=os.environ | environment)
        (self.folder / "output.txt").write_text(result.stdout)
        assert result.returncode == 0, result.stdout
        assert not re.search(COMPLAINT, re.sub(allowed, "", result.stdout)), result.stdout
        return dict(map(json.loads, notes.read_text().splitlines()))
