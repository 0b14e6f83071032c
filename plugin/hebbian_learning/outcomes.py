"""The colours of the array HebbianOutcome, and its legend until a model gives better words."""
ARRAY = "HebbianOutcome"
TITLE = "outcome"
NAMES = ("none", "both high", "input 2 wins", "input 1 wins", "both low")
COLOURS = (
    (0.60, 0.60, 0.60), (0.12, 0.40, 0.75), (0.95, 0.52, 0.08), (0.13, 0.60, 0.25),
    (0.55, 0.06, 0.10), (0.80, 0.22, 0.50), (0.20, 0.63, 0.87), (0.84, 0.68, 0.05),
    (0.36, 0.27, 0.66), (0.55, 0.34, 0.20), (0.52, 0.74, 0.20), (0.90, 0.28, 0.18),
    (0.08, 0.20, 0.42), (0.25, 0.78, 0.66), (0.93, 0.58, 0.74), (0.42, 0.45, 0.10),
    (0.66, 0.55, 0.88), (0.05, 0.36, 0.30), (0.82, 0.64, 0.46), (0.45, 0.10, 0.42),
    (0.15, 0.15, 0.15),
)


def name(value: int) -> str:
    return NAMES[value] if value < len(NAMES) else f"end {value}"
