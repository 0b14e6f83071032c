"""The options of scripts/run and of python -m hebbian_learning."""
import argparse
from functools import partial
from pathlib import Path
from typing import Any, NoReturn, Optional

from . import arguments
from .definitions import Properties

DEFAULT_OUTPUT = "hebbian-figure.png"


class Parser(argparse.ArgumentParser):
    def format_help(self) -> str:
        return (Path(__file__).parents[1] / "usage.txt").read_text(encoding="utf-8")

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\nTry {self.prog} --help.\n")


def parse(program: str, words: list[str],
          known: Properties) -> tuple[dict[str, Any], Optional[str]]:
    """The arguments of the figure, and the file to write if one is named."""
    parser = create_parser(program, known)
    properties = vars(parser.parse_intermixed_args(attach_negative_values(parser, words)))
    properties.update(properties.pop("assignments"))
    output = properties.pop("output")
    properties = arguments.with_rule(properties)
    custom = "Custom", known["Rule"].choices["Custom"]
    if arguments.TYPED & properties.keys() and properties["Rule"] not in custom:
        parser.error(f"only the rule Custom has an equation, and --rule is {properties['Rule']}.")
    start = properties.get("Start")
    if isinstance(start, list) and any(start[2:3]) and properties.get("NumberOfInputs", 2) == 2:
        parser.error("--start has a third weight, but there are two inputs. Add --inputs 3.")
    return properties, output


def numbers(text: str) -> list[float]:
    return [float(word) for word in text.split(",")]


def assignment(known: Properties, text: str) -> tuple[str, Any]:
    name, sign, value = text.partition("=")
    if not sign:
        raise argparse.ArgumentTypeError(f"{text!r} has no = in it")
    if name in known and known[name].kind is str:
        return name, value
    try:
        return name, numbers(value) if "," in value else float(value)
    except ValueError:
        return name, {"on": 1, "true": 1, "off": 0, "false": 0}.get(value.lower(), value)


def create_parser(program: str, known: Properties) -> Parser:
    parser = Parser(program, argument_default=argparse.SUPPRESS)
    parser.add_argument("--rule", dest="Rule", type=str)
    parser.add_argument("-q", "--correlation", dest="Correlation", type=float)
    parser.add_argument("--alpha", dest="Alpha", type=float)
    parser.add_argument("--tau", dest="Tau", type=float)
    parser.add_argument("--start", dest="Start", type=numbers)
    parser.add_argument("--inputs", dest="NumberOfInputs", type=int)
    parser.add_argument("--equation", dest="Equation")
    parser.add_argument("--patterns")
    parser.add_argument("--basins", action="store_true")
    parser.add_argument("--landmarks", action="store_true")
    parser.add_argument("--nullclines", action="store_true")
    parser.add_argument("--arrows", action="store_true")
    parser.add_argument("--runs", type=int)
    parser.add_argument("-o", "--output", default=None)
    parser.add_argument("assignments", nargs="*", type=partial(assignment, known), default=[],
                        metavar="PROPERTY=VALUE")
    return parser


def attach_negative_values(parser: Parser, words: list[str]) -> list[str]:
    """argparse would take the value in `--alpha -1e-3` or `--equation -wi` for an option."""
    takes_value = {name for action in parser._actions if action.nargs is None
                   for name in action.option_strings}
    joined: list[str] = []
    for word in words:
        # Long options may be abbreviated.
        if joined and joined[-1].strip("-") and not word.startswith("--") and any(
                name.startswith(joined[-1]) for name in takes_value):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined
