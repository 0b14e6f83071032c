"""A small pipeline that uses every source and filter."""
from paraview import simple as pv
from support import DATA

SECOND_PARAMETERS = {"Oja": "Alpha", "BCM": "ThresholdTau", "Custom": "Alpha"}


def every_proxy(**model):
    """The proxies by name, each after those that it reads."""
    def add(name, kind, **properties):
        proxies[name] = kind(registrationName=name, **properties)
        return proxies[name]

    proxies = {}
    field = add("field", pv.HebbianFlowField, Resolution=9, **model)
    line = pv.Line(registrationName="line", Point1=[0.125, 0.25, 0], Point2=[0.875, 0.5, 0],
                   Resolution=3)
    add("paths", pv.HebbianTrajectories, StartType="Grid", GridResolution=3, NumberOfSteps=20,
        **model)
    add("from points", pv.HebbianTrajectoriesFromPoints, Input=field, Starts=line, NumberOfSteps=20)
    add("basins", pv.HebbianBasins, Input=field, Resolution=12, VolumeResolution=5)
    add("landmarks", pv.HebbianLandmarks, Input=field, Resolution=21, VolumeResolution=7)
    add("sweep", pv.HebbianSweep, Input=field, Range=[-0.6, 0.6], NumberOfValues=4, Resolution=6)
    # The other rules have only one parameter.
    if second := SECOND_PARAMETERS.get(model.get("Rule", "Oja")):
        add("map", pv.HebbianStabilityMap, Input=field, XRange=[-0.4, 0.6], YParameter=second,
            YRange=[0.2, 1], Resolution=5)
    add("online", pv.HebbianOnlineLearning, Input=field, NumberOfPresentations=50, NumberOfRuns=5)
    table = add("file", pv.HebbianPatternFile, FileName=str(DATA / "iris.csv"))
    add("data field", pv.HebbianFlowFieldFromPatterns, Input=table, Preprocessing="Centered",
        Resolution=9)
    return proxies


def network_proxies(**lesson):
    """The same for the filters of many inputs and neurons."""
    photograph = pv.PNGSeriesReader(FileNames=[str(DATA / "gravel.png")])
    corner = pv.ExtractSubset(Input=photograph, VOI=[3, 40, 0, 30, 0, 0])
    patches = pv.HebbianImagePatches(Input=corner, PatchSize=3, NumberOfPatches=200)
    network = pv.HebbianNetwork(Input=patches, **dict(
        Preprocessing="Standardized", NumberOfNeurons=5, Duration=2, NumberOfSteps=4) | lesson)
    cortex = pv.HebbianCortex(Input=pv.HebbianFlowField(Resolution=3), Size=[12, 9],
                              NumberOfSteps=4)
    return dict(patches=patches, network=network, cortex=cortex)
