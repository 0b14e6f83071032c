<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="HebbianSweep" label="Hebbian Sweep"
      class="vtkHebbianSweep">
      <Documentation short_help="Fixed points and basins as one parameter changes.">
        Repeats the analysis of a two-input model over a range of one parameter, which runs
        along z. The outputs are the bifurcation diagram, the stack of basin maps, and a table
        of each outcome's share against the parameter.
      </Documentation>
      <OutputPort index="0" name="Branches"/>
      <OutputPort index="1" name="Basins"/>
      <OutputPort index="2" name="Fractions"/>

      @FieldInput@

      <IntVectorProperty name="SweptParameter" label="Swept Parameter" command="SetSweptParameter"
        number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Correlation"/>
          <Entry value="1" text="Alpha"/>
          <Entry value="2" text="ThresholdTau"/>
          <Entry value="3" text="A"/>
          <Entry value="4" text="B"/>
          <Entry value="5" text="C"/>
          <Entry value="6" text="Named"/>
        </EnumerationDomain>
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

      <IntVectorProperty name="Resolution" label="Resolution" command="SetResolution"
        number_of_elements="1" default_values="128">
        <IntRangeDomain name="range" min="2" max="512"/>
        <Documentation>
          Starts along each axis of each basin map.
        </Documentation>
      </IntVectorProperty>

      <Hints>
        <ShowInMenu category="Hebbian Learning"/>
        <View type="XYChartView" port="2"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
