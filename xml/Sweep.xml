<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="HebbianSweep" label="Hebbian Sweep"
      class="vtkHebbianSweep">
      <Documentation short_help="Bifurcations, cycles and basins as one parameter changes.">
        Repeats the analysis of a two-input model over a range of one parameter, and locates
        the bifurcations. Branches and Basins have the parameter along z. The tables give each
        outcome's share, the bifurcations, the range of each limit cycle, and the flat diagram.
      </Documentation>
      <OutputPort index="0" name="Branches"/>
      <OutputPort index="1" name="Basins"/>
      <OutputPort index="2" name="Fractions"/>
      <OutputPort index="3" name="Bifurcations"/>
      <OutputPort index="4" name="Cycles"/>
      <OutputPort index="5" name="Diagram"/>

      @FieldInput@

      <IntVectorProperty name="SweptParameter" label="Swept Parameter" command="SetSweptParameter"
        number_of_elements="1" default_values="0">
        @ParameterChoices@
        <Documentation>
          The parameter to vary. The others keep the flow field's values.
        </Documentation>
      </IntVectorProperty>

      <StringVectorProperty name="SweptName" label="Swept Name" command="SetSweptName"
        number_of_elements="1" default_values="">
        <Documentation>
          The plain number in the flow field's Definitions to vary.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="SweptParameter" value="6"/>
        </Hints>
      </StringVectorProperty>

      <DoubleVectorProperty name="Range" label="Range" command="SetRange"
        number_of_elements="2" default_values="-1 1">
        <Documentation>
          The first and last value of the parameter, in rising order.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="NumberOfValues" label="Number Of Values" command="SetNumberOfValues"
        number_of_elements="1" default_values="101">
        <IntRangeDomain name="range" min="2" max="501"/>
        <Documentation>
          Evenly spaced values of the parameter, both ends included.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="PlottedWeight" label="Plotted Weight" command="SetPlottedWeight"
        number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="w1"/>
          <Entry value="1" text="w2"/>
        </EnumerationDomain>
        <Documentation>
          The weight that the flat diagram shows.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="ComputeBasins" label="Compute Basins" command="SetComputeBasins"
        number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>
          Make a basin map at each value. Without them a sweep is far quicker, and Basins and
          Fractions are empty.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Resolution" label="Resolution" command="SetResolution"
        number_of_elements="1" default_values="128">
        <IntRangeDomain name="range" min="2" max="512"/>
        <Documentation>
          Starts along each axis of each basin map.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="ComputeBasins" value="1"/>
        </Hints>
      </IntVectorProperty>

      <Hints>
        <ShowInMenu category="Hebbian Learning"/>
        <View type="XYChartView" port="2"/>
        <View type="None" port="3"/>
        <View type="None" port="4"/>
        <View type="XYChartView" port="5"/>
        <PipelineIcon name="SpreadSheetView" port="3"/>
        <PipelineIcon name="SpreadSheetView" port="4"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
