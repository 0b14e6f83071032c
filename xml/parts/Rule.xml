<!-- The integers are stored in state files: add new rules at the end. -->
<IntVectorProperty name="Rule" label="Rule" command="SetRule"
  number_of_elements="1" default_values="2">
  <EnumerationDomain name="enum">
    <Entry value="0" text="Hebbian"/>
    <Entry value="1" text="Bounded"/>
    <Entry value="2" text="Oja"/>
    <Entry value="3" text="Subtractive"/>
    <Entry value="4" text="Multiplicative"/>
    <Entry value="5" text="BCM"/>
    <Entry value="6" text="Custom"/>
  </EnumerationDomain>
  <Documentation>
    The learning rule, as tau dw/dt. Hebbian: Qw, which grows without limit. Bounded: Qw
    between hard bounds. Oja: Qw - alpha (w.Qw) w. Subtractive and Multiplicative: two ways
    to hold the sum of the weights fixed. BCM: a sliding threshold. Custom: your own
    Equation.
  </Documentation>
  <Hints>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
      property="Model" value="null"/>
  </Hints>
</IntVectorProperty>
