"""The Python bridge, which the portable plugin uses, beside the C++ one."""
import statistics
import time

from paraview import simple as pv

from hebbian_learning import algorithms

PATHS = dict(StartType=1, GridResolution=100)
# The model's settings, then any filter below it with its own.
JOBS = {
    "One Oja path": ("Trajectories", {}),
    "10,000 Oja paths": ("Trajectories", PATHS),
    "10,000 Custom paths": ("Trajectories", dict(PATHS, Rule=6)),
    "1024² basins of Bounded": ("FlowField", dict(Rule=1), "Basins", dict(Resolution=1024)),
    "128² basins of BCM": ("FlowField", dict(Rule=5), "Basins", dict(Resolution=128)),
    "Landmarks of Bounded": ("FlowField", dict(Rule=1), "Landmarks", {}),
    "1,000 online runs of 10,000": ("FlowField", {}, "OnlineLearning", dict(
        NumberOfRuns=1000, NumberOfPresentations=10000, SampleEvery=100)),
}


def in_python(kind, settings):
    algorithm = getattr(algorithms, f"vtkHebbian{kind}")()
    for name, value in settings.items():
        getattr(algorithm, f"Set{name}")(value)
    return algorithm


def slider(job, is_native):
    """A function that sets q and updates the job."""
    kinds, settings = job[::2], job[1::2]
    if is_native:
        chain = [getattr(pv, f"Hebbian{kinds[0]}")(**settings[0])]
        if job[2:]:
            chain.append(getattr(pv, f"Hebbian{kinds[1]}")(Input=chain[0], **settings[1]))
        last = chain[-1].GetClientSideObject()
    else:
        chain = list(map(in_python, kinds, settings))
        last = chain[-1]
        if job[2:]:
            last.SetInputConnection(chain[0].GetOutputPort())

    def move(q):
        start = time.perf_counter()
        setattr(chain[0], "Correlation", q) if is_native else chain[0].SetCorrelation(q)
        last.Update()
        return time.perf_counter() - start
    return move


def report(name):
    sliders = [slider(JOBS[name], is_native) for is_native in (True, False)]
    # In turns, so that both meet the same load.
    times = [[move(-0.4 + 0.001 * k) for move in sliders] for k in range(15)][4:]
    native, python = (1e3 * statistics.median(column) for column in zip(*times))
    print(f"| {name} | {native:.1f} ms | {python:.1f} ms | {python / native:.2f} |", flush=True)
