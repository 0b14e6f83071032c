"""The portable plugin. Load this file in Tools > Manage Plugins, or put its folder on
PV_PLUGIN_PATH. It needs the folder hebbian_learning beside it."""
import sys
from importlib import import_module
from pathlib import Path

from paraview.modules.vtkRemotingCore import vtkPVPluginTracker

paraview_plugin_name = "HebbianLearning"
paraview_plugin_version = "@PROJECT_VERSION@"


def _is_loaded() -> bool:
    plugins = vtkPVPluginTracker.GetInstance()
    return any(plugins.GetPluginName(i) == paraview_plugin_name and plugins.GetPluginLoaded(i)
               for i in range(plugins.GetNumberOfPlugins()))


if _is_loaded():
    # The native plugin, or another copy of this one. A plugin of the same name would replace it.
    paraview_plugin_name += "Spare"
else:
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    globals().update(import_module("hebbian_learning.portable").proxies())
    import_module("hebbian_learning.session").start()
