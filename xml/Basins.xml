<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="HebbianBasins" label="Hebbian Basins"
      class="vtkHebbianBasins">
      <Documentation short_help="Where learning leads from every start.">
        Colours every start in the window by the stable point that it leads to. The outputs are
        the map, and a table of each outcome's share of the window.
      </Documentation>
      <OutputPort index="0" name="Basins"/>
      <OutputPort index="1" name="Fractions"/>

      @FieldInput@

      <IntVectorProperty name="Resolution" label="Resolution" command="SetResolution"
        number_of_elements="1" default_values="512">
        <IntRangeDomain name="range" min="2" max="2048"/>
        <Documentation>
          Starts along each axis, with two inputs.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="VolumeResolution" label="Volume Resolution"
        command="SetVolumeResolution"
        number_of_elements="1" default_values="64">
        <IntRangeDomain name="range" min="2" max="256"/>
        <Documentation>
          Starts along each axis, with three inputs.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="OutcomeAt" label="Outcome At" command="SetOutcomeAt"
        number_of_elements="1" default_values="1">
        <EnumerationDomain name="enum">
          <Entry value="0" text="End"/>
          <Entry value="1" text="Limit"/>
        </EnumerationDomain>
        <Documentation>
          End colours by the stable point that the weights have reached when time is up. Limit
          colours by the one they would reach given for ever.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Duration" label="Duration" command="SetDuration"
        number_of_elements="1" default_values="10">
        <DoubleRangeDomain name="range" min="0" max="100"/>
        <Documentation>
          How long learning runs before the outcome is judged.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="OutcomeAt" value="0"/>
        </Hints>
      </DoubleVectorProperty>

      @OutcomeTolerance@

      <IntVectorProperty name="ComputeSettlingTime" label="Compute Settling Time"
        command="SetComputeSettlingTime"
        number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Add the array SettlingTime: how long each start takes to come within the tolerance of
          its limit, or -1 if it never does.
        </Documentation>
      </IntVectorProperty>

      <Hints>
        <ShowInMenu category="Hebbian Learning"/>
        <View type="None" port="1"/>
        <PipelineIcon name="SpreadSheetView" port="1"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
