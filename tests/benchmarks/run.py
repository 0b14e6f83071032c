"""Prints the benchmarks as Markdown tables. Run it through scripts/benchmark."""
import argparse
import subprocess
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[1] / "paraview")]

if __name__ == "__main__":
    import bridges
    import figure
    import networks
    import peers
    import scaling

    races = {job.__name__.replace("_", " "): job for job in peers.JOBS}
    layers = {job.__name__.replace("_", " "): job for job in networks.RACES}
    largest = {job.__name__.replace("_", " "): job for job in networks.LARGEST}
    sizes = {f"scaling {name}": name for name in scaling.JOBS}
    twins = {f"bridges {name}": name for name in bridges.JOBS}
    views = {job.__name__.replace("_", " "): job for job in figure.JOBS}
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("library", help=argparse.SUPPRESS)
    parser.add_argument("job", nargs="?",
                        choices=[*races, *layers, *largest, *sizes, *twins, *views],
                        help="run only this job")
    arguments = parser.parse_args()

    def table(heading, jobs):
        print(f"\n| {' | '.join(heading)} |\n{'|---' * len(heading)}|", flush=True)
        # A process each, so that no job is handed memory that an earlier one has touched.
        for job in jobs:
            row = subprocess.check_output(
                ["pvpython", "--dr", "--no-mpi", __file__, arguments.library, job], text=True)
            print(row, end="", flush=True)

    if arguments.job in races:
        races[arguments.job](arguments.library)
    elif arguments.job in layers | largest:
        (layers | largest)[arguments.job]()
    elif arguments.job in twins:
        bridges.report(twins[arguments.job])
    elif arguments.job in views:
        views[arguments.job]()
    elif arguments.job:
        scaling.report(sizes[arguments.job])
    else:
        table(["Job", "Plugin", "Peer", "Speed ratio"], races)
        table(["Job", "Plugin", "Peer", "Speed ratio"], layers)
        table(["Job", "Time", "Memory"], largest)
        table(["Job", "C++ bridge", "Python bridge", "Time ratio"], twins)
        table(["Job", "Figure", "Plain", "Time ratio", "Target"], views)
        table(["Job", "Larger size", "Time ratio", "Memory ratio", "Peak over output"], sizes)
