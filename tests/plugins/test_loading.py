"""Loading the portable plugin by hand, with no environment variable, and what can go wrong."""
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from paraview import servermanager

sys.path.append(str(Path(__file__).parents[1] / "gui"))
from playback import SOURCES, WINDOW, Session  # noqa: E402 (needs the path)

DIALOG = "PluginManagerDialog"
# ParaView 5.13 gives this one no name, so the player knows it by its class.
CHOOSER = "pqFileDialog" if servermanager.vtkSMProxyManager.GetVersionMajor() > 5 else (
    "1pqFileDialog0")
ROOT = 0.5**0.5


@pytest.fixture
def plugin(tmp_path):
    folder = shutil.copytree(os.environ["HEBBIAN_PORTABLE"], tmp_path / "Téléchargements 2")
    return folder / "HebbianLearning.py"


@pytest.fixture
def environment(tmp_path):
    return {name: value for name, value in os.environ.items() if "MPI" not in name
            and not name.startswith(("PV_", "PYTHONPATH", "PMIX_", "ORTE_"))} | {
                "XDG_CONFIG_HOME": str(tmp_path)}


def printed(program, script, environment):
    result = subprocess.run(
        [Path(shutil.which("pvpython")).with_name(program), "-c",
         f"import sys\nfrom paraview import simple\n{script}"],
        env=environment, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert result.returncode == 0, result.stdout
    return result.stdout.strip()


def loading(plugin):
    return f"simple.LoadPlugin({str(plugin)!r}, ns=vars(simple))\n"


def test_manage_plugins_gives_the_menus_the_macros_and_the_figure(tmp_path, plugin, environment):
    user = Session(tmp_path)
    opening_the_probe = list(user.events)
    user.events.clear()
    user.menu("menuTools", "actionManage_Plugins")
    user.send(f"{WINDOW}/{DIALOG}/splitter/localGroup/loadLocal", "activate")
    user.pick_file(f"{DIALOG}/{CHOOSER}", plugin)
    user.send(f"{WINDOW}/{DIALOG}/buttonBox/1QPushButton0", "activate")
    user.events.extend(opening_the_probe)

    user.menu(SOURCES, "HebbianTrajectories")
    user.apply()
    user.note("path", "end_of(simple.GetActiveSource())")
    user.menu("menu_Macros", "Hebbian_figure")
    user.note("figure", "figure_state()")
    user.note("package", "hebbian_learning.__file__")

    settings = (f"{name}={value}" for name, value in environment.items())
    seen = user.play("env", "-i", *settings, "paraview", *user.options())
    assert seen["path"] == pytest.approx([ROOT, -ROOT], abs=0.01)
    assert seen["figure"]["caption"].startswith("Bounded")
    assert Path(seen["package"]).parents[1] == plugin.parent


def test_a_macro_folder_that_paraview_knows_is_not_added_again(plugin, environment):
    script = loading(plugin) + "import os; print(os.environ['PV_MACRO_PATH'])"
    macros = plugin.with_name("macros")
    for before, after in ((f"{macros}/", f"{macros}/"), ("mine", f"mine:{macros}")):
        assert printed("pvpython", script, environment | {"PV_MACRO_PATH": before}) == after


def test_a_plain_python_keeps_its_streams(plugin, environment):
    assert printed("python3", loading(plugin) + """
simple.HebbianFlowField().UpdatePipeline()
print((sys.stdin, sys.stdout, sys.stderr) == (sys.__stdin__, sys.__stdout__, sys.__stderr__))
""", environment) == "True"


def test_a_notebook_keeps_its_streams(plugin, environment):
    assert printed("python3", """
import builtins, io, types
sys.stdout = cell = io.StringIO()
builtins.get_ipython = lambda: types.SimpleNamespace(kernel=types.SimpleNamespace(_stdout=cell))
""" + loading(plugin) + "print(sys.stdout is cell, file=sys.__stdout__)", environment) == "True"


@pytest.mark.parametrize("damage, words", [
    (shutil.rmtree, "cannot find the folder"),
    (lambda package: (package / "libhebbian.so").unlink(), "libhebbian.so is missing"),
    (lambda package: (package / "libhebbian.so").write_bytes(b""), "will not load")])
def test_a_damaged_copy_gives_one_message(plugin, environment, damage, words):
    damage(plugin.with_name("hebbian_learning"))
    message, = printed("pvpython", loading(plugin), environment).splitlines()
    assert words in message and "nzip" in message
