<!-- A path in time. -->
<IntVectorProperty name="NumberOfSteps" label="Number Of Steps" command="SetNumberOfSteps"
  number_of_elements="1" default_values="100">
  <IntRangeDomain name="range" min="1" max="1000"/>
  <Documentation>
    Samples on a path after its start. A path also has a vertex wherever it meets or leaves
    a bound.
  </Documentation>
</IntVectorProperty>

<DoubleVectorProperty name="TimeStep" label="Time Step" command="SetTimeStep"
  number_of_elements="1" default_values="0.1">
  <DoubleRangeDomain name="range" min="0.001" max="1"/>
  <Documentation>
    The time between samples. It affects accuracy only with the Euler method.
  </Documentation>
</DoubleVectorProperty>

<IntVectorProperty name="Animate" label="Animate" command="SetAnimate"
  number_of_elements="1" default_values="0">
  <BooleanDomain name="bool"/>
  <Documentation>
    Put the sample times on ParaView's timeline, and draw each path up to the current time.
  </Documentation>
</IntVectorProperty>
