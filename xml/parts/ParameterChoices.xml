<!-- The parameters that can be varied. -->
<EnumerationDomain name="enum">
  <Entry value="0" text="Correlation"/>
  <Entry value="1" text="Alpha"/>
  <Entry value="2" text="ThresholdTau"/>
  <Entry value="3" text="A"/>
  <Entry value="4" text="B"/>
  <Entry value="5" text="C"/>
  <Entry value="6" text="Named"/>
</EnumerationDomain>
