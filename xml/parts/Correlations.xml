<!-- The correlation matrix Q, for models that do not take it from a table. -->
<DoubleVectorProperty name="Correlation" label="Correlation" command="SetCorrelation"
  number_of_elements="1" default_values="-0.4">
  <DoubleRangeDomain name="range" min="-1" max="1"/>
  <Documentation>
    The correlation q between any two inputs. Q has 1 on its diagonal and q elsewhere. A
    custom Equation reads it as q.
  </Documentation>
  <Hints>
    <PropertyWidgetDecorator type="CompositeDecorator">
      <Expression type="or">
        <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
          property="UseCorrelationMatrix" value="0"/>
        <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
          property="Rule" value="6"/>
      </Expression>
    </PropertyWidgetDecorator>
  </Hints>
</DoubleVectorProperty>

<IntVectorProperty name="NumberOfInputs" label="Number Of Inputs" command="SetNumberOfInputs"
  number_of_elements="1" default_values="2">
  <IntRangeDomain name="range" min="2" max="3"/>
  <Documentation>
    Two inputs give a plane of weights, and three a cube.
  </Documentation>
</IntVectorProperty>

<IntVectorProperty name="UseCorrelationMatrix" label="Use Correlation Matrix"
  command="SetUseCorrelationMatrix"
  number_of_elements="1" default_values="0">
  <BooleanDomain name="bool"/>
  <Documentation>
    Give every entry of Q, rather than one correlation.
  </Documentation>
</IntVectorProperty>

<DoubleVectorProperty name="CorrelationMatrix" label="Correlation Matrix"
  command="SetCorrelationMatrix"
  number_of_elements="6" default_values="1 1 1 0 0 0">
  <Documentation>
    The entries Q11, Q22, Q33, Q12, Q23 and Q13 of the symmetric matrix Q. Two inputs use
    only Q11, Q22 and Q12.
  </Documentation>
  <Hints>
    <ShowComponentLabels>
      <ComponentLabel component="0" label="Q11"/>
      <ComponentLabel component="1" label="Q22"/>
      <ComponentLabel component="2" label="Q33"/>
      <ComponentLabel component="3" label="Q12"/>
      <ComponentLabel component="4" label="Q23"/>
      <ComponentLabel component="5" label="Q13"/>
    </ShowComponentLabels>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
      property="UseCorrelationMatrix" value="1"/>
  </Hints>
</DoubleVectorProperty>

<PropertyGroup label="Inputs">
  <Property name="Correlation"/>
  <Property name="NumberOfInputs"/>
  <Property name="UseCorrelationMatrix"/>
  <Property name="CorrelationMatrix"/>
  <Hints>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
      property="Model" value="null"/>
  </Hints>
</PropertyGroup>
