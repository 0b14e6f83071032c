<!-- How paths are followed, wherever their starts come from. -->
<IntVectorProperty name="Method" label="Method" command="SetMethod"
  number_of_elements="1" default_values="0">
  <EnumerationDomain name="enum">
    <Entry value="0" text="Accurate"/>
    <Entry value="1" text="Euler"/>
  </EnumerationDomain>
  <Documentation>
    Accurate uses the exact solution, or an adaptive integrator where there is none. Euler
    is the textbook's discrete update, errors and all.
  </Documentation>
</IntVectorProperty>

<IntVectorProperty name="Direction" label="Direction" command="SetDirection"
  number_of_elements="1" default_values="0">
  <EnumerationDomain name="enum">
    <Entry value="0" text="Forward"/>
    <Entry value="1" text="Backward"/>
    <Entry value="2" text="Both"/>
  </EnumerationDomain>
  <Documentation>
    Follow time forward, backward, or both ways. A backward path ends where it meets a
    bound. With Both, the outcome is that of the forward end.
  </Documentation>
</IntVectorProperty>

<IntVectorProperty name="StopAtWindow" label="Stop At Window" command="SetStopAtWindow"
  number_of_elements="1" default_values="1">
  <BooleanDomain name="bool"/>
  <Documentation>
    Cut an unbounded path where it first leaves the window. A path that will settle is never
    cut.
  </Documentation>
</IntVectorProperty>

<IntVectorProperty name="OutcomeAt" label="Outcome At" command="SetOutcomeAt"
  number_of_elements="1" default_values="0">
  <EnumerationDomain name="enum">
    <Entry value="0" text="End"/>
    <Entry value="1" text="Limit"/>
  </EnumerationDomain>
  <Documentation>
    End colours by the stable point that the weights have reached when time is up. Limit
    colours by the one they would reach given for ever.
  </Documentation>
</IntVectorProperty>

<DoubleVectorProperty name="TimestepValues" label="Timestep Values" information_only="1"
  repeatable="1" panel_visibility="never">
  <TimeStepsInformationHelper/>
  <Documentation>
    The sample times, when Animate is on.
  </Documentation>
</DoubleVectorProperty>

<PropertyGroup label="Paths">
  <Property name="NumberOfSteps"/>
  <Property name="TimeStep"/>
  <Property name="Method"/>
  <Property name="Direction"/>
  <Property name="StopAtWindow"/>
  <Property name="Animate"/>
</PropertyGroup>
