"""The names and colours of the colour tables that the plugin brings."""

Colour = tuple[float, ...]
# The words and the colour of each value.
Entries = dict[int, tuple[str, Colour]]

OUTCOME = "HebbianOutcome"
STABILITY = "HebbianStability"
WEIGHT = "HebbianWeight"
MARKER = "HebbianMarker"
BASIN = "HebbianBasin"
CYCLE = "HebbianCycle"
STABLE_POINTS = "HebbianStablePoints"
BIFURCATION = "HebbianBifurcation"
SPECIAL_POINT = "HebbianSpecialPoint"

# In the order of the values of the array Stability.
STABILITIES = ("stable", "saddle", "unstable", "neutral")
OUTCOME_COLOURS = (
    (0.60, 0.60, 0.60), (0.12, 0.40, 0.75), (0.95, 0.52, 0.08), (0.13, 0.60, 0.25),
    (0.55, 0.06, 0.10), (0.80, 0.22, 0.50), (0.20, 0.63, 0.87), (0.84, 0.68, 0.05),
    (0.36, 0.27, 0.66), (0.55, 0.34, 0.20), (0.52, 0.74, 0.20), (0.90, 0.28, 0.18),
    (0.08, 0.20, 0.42), (0.25, 0.78, 0.66), (0.93, 0.58, 0.74), (0.42, 0.45, 0.10),
    (0.66, 0.55, 0.88), (0.05, 0.36, 0.30), (0.82, 0.64, 0.46), (0.45, 0.10, 0.42),
    (0.15, 0.15, 0.15),
)
# None of these is an outcome's colour.
WEIGHT_COLOURS = {
    "purple": (0.48, 0.23, 0.68), "teal": (0.0, 0.53, 0.55), "brown": (0.45, 0.33, 0.10)}
RED = (0.80, 0.12, 0.12)
STABILITY_COLOURS = ((0.1, 0.1, 0.1), (1.0, 0.82, 0.1), RED, (0.65, 0.72, 0.8))
CYCLE_COLOURS = (STABILITY_COLOURS[0], RED, RED, STABILITY_COLOURS[3])
# For numbers of either sign, from the least to the greatest, and for the gaps between tiles.
SIGNED = ((0.13, 0.30, 0.68), (0.94, 0.94, 0.94), (0.70, 0.09, 0.13))
GAP = (0.25, 0.26, 0.28)
# From slow to fast, under dark lines.
SPEED = ((1.0, 1.0, 0.96), (0.47, 0.72, 0.90))
# In the order of the values of the array Kind.
BIFURCATIONS = {"Fold": OUTCOME_COLOURS[2], "Branching": OUTCOME_COLOURS[8],
                "Hopf": OUTCOME_COLOURS[1], "Border": OUTCOME_COLOURS[9],
                "Degenerate": OUTCOME_COLOURS[5]}
CYCLE_BIFURCATIONS = {"CycleFold": OUTCOME_COLOURS[17], "PeriodDoubling": OUTCOME_COLOURS[19],
                      "Torus": OUTCOME_COLOURS[7], "CycleBranching": OUTCOME_COLOURS[6],
                      "InfinitePeriod": OUTCOME_COLOURS[12]}
SPECIAL_POINTS = {"Cusp": OUTCOME_COLOURS[4], "Bogdanov–Takens": OUTCOME_COLOURS[17],
                  "Bautin": OUTCOME_COLOURS[20]}
# Pale, so that the borders stand out. None is grey but that of no stable point.
COUNT_COLOURS = ((0.90, 0.90, 0.90), *(tuple(0.68 + 0.32 * channel for channel in colour)
                                       for colour in OUTCOME_COLOURS[1:-1]))
