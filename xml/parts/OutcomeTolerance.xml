<!-- How near an end must be to a stable point to count as that outcome. -->
<DoubleVectorProperty name="OutcomeTolerance" label="Outcome Tolerance"
  command="SetOutcomeTolerance"
  number_of_elements="1" default_values="0.01">
  <Documentation>
    How near a stable point the weights must be to have reached it, as a share of the rule's
    scale: the distance between the bounds, 1/sqrt(alpha) for Oja, and otherwise 1.
  </Documentation>
</DoubleVectorProperty>
