"""A seeded random walk through the real window. ParaView must live, and print no error.

WALK_SEEDS="5 6 7" asks for other walks, and WALK_MOVES="sweep undo_some" for those moves.
"""
import os
import random

import pytest
from playback import FIELDS, FILTERS, Session

SEEDS = list(map(int, os.environ.get("WALK_SEEDS", "1").split()))
# ParaView keeps no more steps than this.
UNDO_DEPTH = 10
BOXES = ["Basins", "Fixed Points And Separatrices", "Nullclines", "Arrows", "Guides",
         "Online Runs"]


class Walker(Session):
    """The events are written beforehand. So before each move, walking.py selects what that needs
    from whatever the session holds by then, and makes it if there is none."""

    def __init__(self, folder, seed):
        super().__init__(folder)
        self.chance = random.Random(seed)
        self.python(f"import walking; walking.chance.seed({seed})")

    def prepare(self, call):
        self.python(f"walking.{call}")

    def add_filter(self, kind, input="select_field()", **small):
        self.prepare(input)
        self.menu(FILTERS, kind)
        self.prepare(f"shrink(**{small})")
        self.apply()

    def figure_from_macro(self):
        self.menu("menu_Macros", "Hebbian_figure")

    def figure_from_menu(self):
        self.open_figure()

    def comparison(self):
        self.python("hebbian_learning.compare(['Oja', 'Bounded'])")

    def diagram(self):
        self.prepare("select_field()")
        self.menu("menu_Macros", "Hebbian_diagram")

    def sweep(self):
        self.add_filter("HebbianSweep", NumberOfValues=5, Resolution=8)

    def stability_map(self):
        self.add_filter("HebbianStabilityMap", "select_field(Rule='Oja')", Resolution=5)

    def network(self):
        self.add_filter("HebbianNetwork", "select_patterns()", NumberOfSteps=5)

    def cortex(self):
        self.add_filter("HebbianCortex", Size=[8, 8], NumberOfSteps=5)

    def layer_from_menu(self):
        self.add_filter(self.chance.choice(
            ["HebbianBasins", "HebbianLandmarks", "HebbianOnlineLearning"]))

    def change_rule(self):
        self.prepare("select_field()")
        self.choose("Rule", self.chance.choice(["Bounded", "Oja", "Subtractive"]))
        self.apply()

    def slide(self):
        self.prepare(self.chance.choice(["select_field()", "select_figure()"]))
        self.send(f"{FIELDS}/Correlation/DoubleRangeWidget/Slider", "set_int",
                  self.chance.randint(10, 90))
        self.apply()

    def tick_a_layer(self):
        self.prepare("select_figure()")
        for name in self.chance.sample(BOXES, 2):
            self.toggle_layer(name)

    def click_a_start(self):
        self.prepare("click_a_start()")

    def hide_or_show(self):
        self.prepare("hide_or_show()")

    def delete_a_source(self):
        self.prepare("select_leaf()")
        self.menu("menu_Edit", "actionDelete")

    def close_a_view(self):
        self.prepare("close_a_view()")

    def close_a_tab(self):
        self.close_tab()

    def undo_some(self):
        self.undo(self.chance.randint(1, 3))
        self.prepare("check()")
        self.redo(self.chance.randint(0, 2))

    def undo_and_redo_all(self):
        self.redo(UNDO_DEPTH)
        self.prepare("remember()")
        self.undo(UNDO_DEPTH)
        self.prepare("check(can_undo=False)")
        self.redo(UNDO_DEPTH)
        self.prepare("compare_with_remembered()")

    def save_and_load(self):
        state = self.folder / f"{len(self.events)}.pvsm"
        self.menu("menu_File", "actionFileSaveServerState")
        self.pick_file("FileSaveServerStateDialog", state)
        self.prepare("remember()")
        self.reset()
        self.menu("menu_File", "actionFileLoadServerState")
        self.pick_file("FileLoadServerStateDialog", state)
        self.prepare("compare_with_remembered()")

    def reset(self):
        self.menu("menu_Edit", "actionDelete_All")


PAGES = ["figure_from_macro", "figure_from_menu", "comparison", "diagram", "sweep", "stability_map",
         "network", "cortex"]
OTHERS = ["layer_from_menu", "change_rule", "slide", "tick_a_layer", "click_a_start",
          "hide_or_show", "delete_a_source", "delete_a_source", "close_a_view", "close_a_tab",
          "undo_some", "undo_some", "undo_and_redo_all", "undo_and_redo_all", "save_and_load",
          "reset"]


@pytest.mark.parametrize("seed", SEEDS)
def test_paraview_lives_through_a_random_walk_and_prints_no_error(tmp_path, seed):
    user, deck = Walker(tmp_path, seed), PAGES + OTHERS
    moves = os.environ.get("WALK_MOVES", "").split() or user.chance.sample(deck, len(deck))
    for number, move in enumerate(moves):
        user.python(f"walking.announce({number}, {move!r})")
        getattr(user, move)()
        user.prepare("check()")
    user.python("note('figures checked', walking.figures_checked)")

    # A map may rightly say that a new rule has no use for its parameter. And with Qt 5, the player
    # can press a button that is disabled. The variable keeps Reset Session from asking first.
    seen = user.play("paraview", *user.options(), DASHBOARD_TEST_FROM_CTEST="1",
                     allowed=r".*(this rule does not use|Nothing on (un|re)do stack)")
    assert seen["figures checked"] > 0
