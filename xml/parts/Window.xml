<!-- The part of weight space that is shown. -->
<IntVectorProperty name="AutomaticWindow" label="Automatic Window" command="SetAutomaticWindow"
  number_of_elements="1" default_values="1">
  <BooleanDomain name="bool"/>
  <Documentation>
    Choose the part of weight space that suits the rule and its parameters.
  </Documentation>
</IntVectorProperty>

<DoubleVectorProperty name="Window" label="Window" command="SetWindow"
  number_of_elements="6" default_values="-1.5 1.5 -1.5 1.5 -1.5 1.5">
  <Documentation>
    The lowest and highest w1, then w2, then w3. Two inputs ignore the last pair.
  </Documentation>
  <Hints>
    <ShowComponentLabels>
      <ComponentLabel component="0" label="Lowest w1"/>
      <ComponentLabel component="1" label="Highest w1"/>
      <ComponentLabel component="2" label="Lowest w2"/>
      <ComponentLabel component="3" label="Highest w2"/>
      <ComponentLabel component="4" label="Lowest w3"/>
      <ComponentLabel component="5" label="Highest w3"/>
    </ShowComponentLabels>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
      property="AutomaticWindow" value="0"/>
  </Hints>
</DoubleVectorProperty>

<PropertyGroup label="Window">
  <Property name="AutomaticWindow"/>
  <Property name="Window"/>
  <Hints>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
      property="Model" value="null"/>
  </Hints>
</PropertyGroup>
