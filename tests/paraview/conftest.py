"""Every test starts with an empty pipeline, and fails if VTK reports what it did not expect."""
import pytest
from paraview import simple

pytest.register_assert_rewrite("support")


def pytest_sessionstart():
    if not hasattr(simple, "HebbianFlowField"):
        pytest.exit("The plugin is not loaded. Set PV_PLUGIN_PATH to its folder.", returncode=1)


def delete_everything():
    """Does what ResetSession() does, without the slow remaking of ParaView's functions."""
    simple.servermanager.ProxyManager().UnRegisterProxies()
    simple.servermanager.ParaViewPipelineController().InitializeSession(
        simple.servermanager.ActiveConnection.Session)


@pytest.fixture(autouse=True)
def quiet_pipeline():
    from support import messages

    with messages() as unexpected:
        yield
        simple.SetActiveSource(None)
        delete_everything()
    assert not unexpected.errors
    assert not unexpected.warnings
