"""Living in ParaView's pipeline: stock filters, progress, abort and shared arrays."""
import numpy as np
import pytest
import theory
from numpy.testing import assert_allclose, assert_array_equal
from paraview import simple as pv
from scenes import every_proxy, network_proxies
from support import BOTH_HIGH, contents, ends, is_empty, lines, output, point_array, points, ports
from vtkmodules.util.numpy_support import vtk_to_numpy


def test_streamlines_agree_with_paths():
    field = pv.HebbianFlowField(Resolution=201)
    field.UpdatePipeline()
    seeds = pv.Line(Point1=[0.375, 0.125, 0], Point2=[-1.25, 0.5, 0], Resolution=3)
    tracer = pv.StreamTracerWithCustomSource(
        Input=field, SeedSource=seeds, IntegrationDirection="FORWARD")
    paths = output(pv.HebbianTrajectoriesFromPoints(
        Input=field, Starts=seeds, TimeStep=0.005, NumberOfSteps=4000))
    streamlines = lines(output(tracer))
    assert len(streamlines) == 4
    for streamline, line in zip(streamlines, lines(paths)):
        assert theory.distances(streamline[:500], line).max() < 0.01
    assert_allclose(ends(output(tracer)), ends(paths), atol=0.01)


def test_stock_filters_work_with_their_default_arrays():
    field = pv.HebbianFlowField(Rule="Hebbian", Correlation=0)
    field.UpdatePipeline()

    def below(stock_filter, **properties):
        # ParaView takes the default arrays from the active source.
        pv.SetActiveSource(field)
        return stock_filter(**properties)

    tracer = below(pv.StreamTracer)
    tracer.SeedType.Resolution = 10
    assert tracer.Vectors[1] == "Flow" and not is_empty(output(tracer))
    glyph = below(pv.Glyph)
    assert glyph.OrientationArray[1] == "Flow" and not is_empty(output(glyph))
    # Here Flow = w, so the contour of Speed is a circle.
    contour = below(pv.Contour, Isosurfaces=[1])
    assert_allclose(np.linalg.norm(points(output(contour)), axis=1), 1, atol=1e-3)
    warped = output(below(pv.WarpByScalar))
    assert_allclose(points(warped)[:, 2], point_array(warped, "Speed"), atol=1e-6)


@pytest.mark.parametrize("rule", ["Hebbian", "Bounded", "Oja"])
def test_tubes_follow_paths_that_come_to_rest(rule):
    source = pv.HebbianTrajectories(Rule=rule)
    line = points(output(source))
    tube = points(output(pv.Tube(Input=source, Radius=0.01)))
    assert theory.distances(line, tube).max() < 0.011
    assert theory.distances(tube, line).max() < 0.011


def test_stacked_basins_work_with_slice_threshold_and_contour():
    sweep = pv.HebbianSweep(Input=pv.HebbianFlowField(Rule="Bounded"), Range=[-0.8, 0.8],
                            NumberOfValues=5, Resolution=32)
    stack = pv.OutputPort(sweep, 1)
    sweep.UpdatePipeline()
    cut = pv.Slice(Input=stack)
    cut.SliceType.Normal, cut.SliceType.Origin = [0, 0, 1], [0, 0, 0.6]
    assert np.mean(point_array(output(cut), "HebbianOutcome") == BOTH_HIGH) > 0.99
    corners = pv.Threshold(Input=stack, LowerThreshold=2, UpperThreshold=3)
    assert points(output(corners))[:, 2].max() < 0
    border = points(output(pv.Contour(Input=stack, Isosurfaces=[1.5])))
    assert len(border) > 0 and border[:, 2].max() <= 0.01


@pytest.mark.parametrize("name", ["field", "paths", "from points", "basins", "sweep", "online"])
def test_progress_is_reported_and_an_abort_is_heeded(name):
    proxy = every_proxy()[name]
    expected = contents(output(proxy))
    algorithm = proxy.GetClientSideObject()
    reported = []

    def abort(*_):
        reported.append(algorithm.GetProgress())
        algorithm.SetAbortExecute(1)

    observer = algorithm.AddObserver("ProgressEvent", abort)
    algorithm.Modified()
    algorithm.Update()
    assert reported and is_empty(algorithm.GetOutputDataObject(0))
    algorithm.RemoveObserver(observer)
    algorithm.SetAbortExecute(0)
    algorithm.Modified()
    algorithm.Update()
    np.testing.assert_equal(contents(algorithm.GetOutputDataObject(0)), expected)


def test_a_long_run_reports_progress_on_the_way():
    field = pv.HebbianFlowField(Rule="BCM")
    algorithm = pv.HebbianBasins(Input=field, Resolution=400).GetClientSideObject()
    reported = []

    def stop_once_under_way(*_):
        reported.append(algorithm.GetProgress())
        algorithm.SetAbortExecute(int(reported[-1] > 0))

    algorithm.AddObserver("ProgressEvent", stop_once_under_way)
    algorithm.Update()
    assert any(0 < progress < 1 for progress in reported)


@pytest.mark.parametrize("rule", ["Oja", "Bounded"])
def test_outputs_held_downstream_are_never_overwritten(rule):
    proxies = every_proxy(Rule=rule)
    proxies["paths"].GridResolution = 100
    proxies["basins"].Resolution = proxies["field"].Resolution = 600
    held = []
    for proxy in proxies.values():
        for port in ports(proxy):
            copy = output(proxy, port).NewInstance()
            copy.ShallowCopy(output(proxy, port))
            held.append((copy, contents(copy)))
    for q in (0.3, -0.7):
        proxies["field"].Correlation = proxies["paths"].Correlation = q
        for proxy in proxies.values():
            proxy.UpdatePipeline()
    for copy, before in held:
        np.testing.assert_equal(contents(copy), before)


def test_a_buffer_shared_by_another_array_is_never_overwritten():
    source = pv.HebbianTrajectories(StartType="Grid", GridResolution=100)
    coordinates = output(source).GetPoints().GetData()
    sharer = coordinates.NewInstance()
    sharer.ShallowCopy(coordinates)
    del coordinates
    before = vtk_to_numpy(sharer).copy()
    for q in (0.3, -0.7, 0.1):
        source.Correlation = q
        source.UpdatePipeline()
    assert_array_equal(vtk_to_numpy(sharer), before)


@pytest.mark.parametrize("name", ["from points", "basins", "landmarks", "sweep", "map", "online",
                                  "data field", "patches", "network", "cortex"])
def test_each_block_of_a_group_gives_what_it_gives_alone(name):
    proxy = (every_proxy() | network_proxies())[name]
    if "Animate" in proxy.ListProperties():
        proxy.Animate = 1
    if name == "patches":
        other = pv.ExtractSubset(Input=proxy.Input, VOI=[9, 30, 4, 20, 0, 0])
    elif name in ("data field", "network"):
        other = network_proxies()["patches"]
        other.PatchSize = 2
    else:
        other = pv.HebbianFlowField(Resolution=5, Correlation=0.3, Tau=2)
    sources, alone = [proxy.Input, other], []
    for proxy.Input in sources:
        alone.append([contents(output(proxy, port, 1)) for port in ports(proxy)])
    proxy.Input = pv.GroupDatasets(Input=sources)
    np.testing.assert_equal([[contents(output(proxy, port, 1).GetBlock(block))
                              for port in ports(proxy)] for block in (0, 1)], alone)


def test_filters_that_share_a_model_follow_a_change_of_its_rows_alone(tmp_path):
    """The two tables have the same second and third moments, but not the same fourth."""
    def rest(rows):
        path = tmp_path / f"{len(rows)}.csv"
        path.write_text("a,b\n" + "".join(f"{a},{b}\n" for a, b in rows))
        field = pv.HebbianFlowFieldFromPatterns(
            Input=pv.HebbianPatternFile(FileName=str(path)), Rule="Custom", Equation="ui^4 - wi",
            Resolution=2)
        return points(output(pv.HebbianLandmarks(Input=field, Resolution=2)))[0, :2]

    cross = [(2, 0), (-2, 0), (0, 2), (0, -2)]
    assert_allclose(rest([(1, 1), (1, -1), (-1, 1), (-1, -1)]), [1, 1])
    assert_allclose(rest(cross + [(0, 0)] * 4), [4, 4])
