"""A movie of the weights as they learn, from every start at once.

With --quick it has three frames.
"""
import sys

from paraview import simple

import hebbian_learning

steps = 2 if "--quick" in sys.argv else 100
figure = hebbian_learning.figure(Rule="Bounded", NumberOfSteps=steps, TimeStep=4 / steps,
                                 OutcomeAt="Limit", Animate=True)
simple.GetAnimationScene().UpdateAnimationUsingDataTimeSteps()
simple.SaveAnimation("learning.ogv", figure.layout, FrameRate=20, SeparatorColor=[1, 1, 1])
