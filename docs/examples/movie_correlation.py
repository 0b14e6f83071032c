"""A movie of q passing through zero, where Oja's two ends change diagonals.

With --quick it has three frames.
"""
import sys

from paraview import simple

import hebbian_learning

# Near q = 0 the last slide round the circle is too slow to see, so colour by the limit.
figure = hebbian_learning.figure(Rule="Oja", OutcomeAt="Limit", landmarks=True)
figure.time_view.LeftAxisRangeMinimum = -1.1
figure.time_view.LeftAxisRangeMaximum = 1.4

track = simple.GetAnimationTrack("Correlation", proxy=figure.field)
track.KeyFrames = [simple.CompositeKeyFrame(KeyTime=0, KeyValues=-0.6),
                   simple.CompositeKeyFrame(KeyTime=1, KeyValues=0.6)]
scene = simple.GetAnimationScene()
scene.PlayMode = "Sequence"
scene.NumberOfFrames = 3 if "--quick" in sys.argv else 61
simple.SaveAnimation("correlation.ogv", figure.layout, FrameRate=10, SeparatorColor=[1, 1, 1])
