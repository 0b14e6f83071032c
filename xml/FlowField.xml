<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="HebbianFlowField" label="Hebbian Flow Field"
      class="vtkHebbianFlowField">
      <Documentation short_help="The flow of a learning rule through weight space.">
        Samples dw/dt of a Hebbian learning rule on a grid of weights (w1, w2, w3). The image
        has the point arrays Flow, Speed and OutputVariance, for Stream Tracer, Glyph, Surface
        LIC and Contour. It also carries the model, so this one panel drives every Hebbian
        filter below it.
      </Documentation>
      <OutputPort index="0" name="Flow Field"/>

      @Rule@
      @Correlations@
      @Parameters@
      @Window@
      @FieldResolution@
      @Limits@

      <Hints>
        <ShowInMenu category="Hebbian Learning"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
