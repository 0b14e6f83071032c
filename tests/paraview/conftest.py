"""Every test starts with an empty pipeline, and fails if VTK reports what it did not expect."""
import pytest
from paraview import simple

pytest.register_assert_rewrite("support")


def pytest_sessionstart():
    if not hasattr(simple, "HebbianFlowField"):
        pytest.exit("The plugin is not loaded. Set PV_PLUGIN_PATH to its folder.", returncode=1)


def delete_sources():
    """Empties the pipeline browser, which is far quicker than a new session."""
    manager = simple.servermanager.ProxyManager()
    for (name, _), proxy in manager.GetProxiesInGroup("sources").items():
        manager.UnRegisterProxy("sources", name, proxy)


def delete_everything():
    """Does what ResetSession() does, less its second or two of remaking ParaView's functions."""
    simple.servermanager.ProxyManager().UnRegisterProxies()
    simple.servermanager.ParaViewPipelineController().InitializeSession(
        simple.servermanager.ActiveConnection.Session)


@pytest.fixture(autouse=True)
def quiet_pipeline():
    from support import messages

    with messages() as unexpected:
        yield
        simple.SetActiveSource(None)
        if simple.GetViews():
            delete_everything()
        delete_sources()
    assert not unexpected.errors
    assert not unexpected.warnings
