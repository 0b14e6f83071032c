"""The two plugins, in a ParaView that can load both."""
import os
import shutil
import subprocess
from pathlib import Path

import pytest

NATIVE, PORTABLE = os.environ["HEBBIAN_NATIVE"], os.environ["HEBBIAN_PORTABLE"]
PRELUDE = """
from paraview import simple
import numpy, pickle, scenes, support
def results():
    return {name: support.contents(support.output(proxy))
            for (name, _), proxy in simple.GetSources().items() if "Hebbian" in proxy.GetXMLName()}
"""
SAVE = """
import hebbian_learning
proxies = scenes.every_proxy(Rule="Bounded", Correlation=-0.25)
support.assign(proxies["data field"], Column1="sepal_width", Column2="petal_length")
hebbian_learning.figure(Rule="Subtractive", GridResolution=3)
simple.SaveState("saved.pvsm")
pickle.dump(results(), open("results", "wb"))
"""
LOAD = """
import hebbian_learning
simple.LoadState("saved.pvsm")
numpy.testing.assert_equal(results(), pickle.load(open("results", "rb")))
figure, = hebbian_learning.figures()
print(figure.field.Rule, len(results()) > 9)
"""
CLASS = "print(simple.HebbianFlowField().GetClientSideObject().GetClassName())"


def printed(folder, plugins, script):
    """What pvpython prints, which includes any warning."""
    (folder / "script.py").write_text(PRELUDE + script)
    inherited = {name: value for name, value in os.environ.items() if "MPI" not in name
                 and not name.startswith(("PMIX_", "ORTE_"))}
    result = subprocess.run(
        ["pvpython", "--dr", "script.py"], cwd=folder, text=True, stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT, env=dict(inherited, PV_PLUGIN_PATH=os.pathsep.join(plugins),
                                           PYTHONPATH=str(Path(__file__).parents[1] / "paraview")))
    assert result.returncode == 0, result.stdout
    return result.stdout.strip()


@pytest.mark.parametrize("writer, reader", [(NATIVE, PORTABLE), (PORTABLE, NATIVE)])
def test_a_state_saved_with_one_opens_with_the_other(tmp_path, writer, reader):
    assert printed(tmp_path, [writer], SAVE) == ""
    assert printed(tmp_path, [reader], LOAD) == "'Subtractive' True"


@pytest.mark.parametrize("plugins", [(NATIVE, PORTABLE), (PORTABLE, NATIVE)])
def test_with_both_loaded_the_native_one_serves(tmp_path, plugins):
    assert printed(tmp_path, plugins, CLASS) == "vtkHebbianFlowField"


def test_the_portable_folder_loads_from_anywhere(tmp_path):
    folder = shutil.copytree(PORTABLE, tmp_path / "Téléchargements 2")
    load = f"simple.LoadPlugin({str(folder / 'HebbianLearning.py')!r}, ns=vars(simple))\n"
    assert printed(tmp_path, [], load + CLASS) == "vtkPythonAlgorithm"
