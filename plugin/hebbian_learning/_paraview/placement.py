"""Stacks the layers of weight space, and keeps them inside the frame."""
from .._common import choices, palettes, style
from . import compat, legacy, legend, scene, shaders
from .scene import Model, Proxy


def fit(view: Proxy, model: Model) -> None:
    ranks = {role: rank for rank, role in enumerate(style.LAYERS)}
    span = max(high - low for low, high in model.window)
    for display in view.Representations:
        role = scene.role_of(display)
        if not (role in ranks or compat.has(display, "LineWidth")) or not display.Visibility:
            continue
        scale, offset = 1.0, [0.0, 0.0, 0.0]
        if role == "patterns":
            scale, offset = choices.pattern_placement(
                display.Input.GetDataInformation().GetBounds(), model)
        own = model.stretched if _comes_stretched(display) else model
        # What the user has added keeps its own scale, in a window that is to scale.
        if scale != 1 or not own.to_scale or scene.recall(display, "Scale"):
            scene.suggest(display, Scale=[scale * factor for factor in own.stretch])
        if role not in ranks:
            continue
        offset = [shift * factor for shift, factor in zip(offset, own.stretch)]
        if model.flat:
            # A deeper stack would leave the frame behind the far clipping plane.
            offset[2] = 0.002 * ranks[role] * span
        scene.suggest(display, **{compat.offset_name(display): offset})
        if role == "basins":
            # An image draws fastest as a slice. A cube shows its basins on its three far walls.
            scene.suggest(display, Representation="Slice" if model.flat else "Surface",
                          BackfaceRepresentation="Cull Frontface")
            legend.fit_basins(display)
        elif legacy.is_splat(display):
            legacy.fit_splat(view, role, display, model)
        else:
            _shade(role, display, own, ranks[role])


def _comes_stretched(display: Proxy) -> bool:
    """Arrows are made in the stretched frame, but for those in a state file of version 1.1."""
    return scene.role_of(display) == "arrows" and compat.has(display.Input.Input, "Transform")


def _shade(role: str, display: Proxy, model: Model, rank: int) -> None:
    layer = style.LAYERS[role]
    has_surfaces = not model.flat and layer.surfaces < 1
    if layer.surfaces < 1:
        lit = has_surfaces and role == "guides"
        scene.suggest(display, Ambient=0.2 if lit else 1, Diffuse=1 if lit else 0,
                      Opacity=layer.opacity_in(model.flat))
    code = shaders.faint_surfaces(layer.surfaces) if has_surfaces else ""
    if role == "fixed" and display.LookupTable == scene.colour_table(palettes.MARKER):
        code = shaders.STABILITY_MARKERS
    elif role == "markers":
        code = shaders.END_MARKERS
    # Unlit tubes are flat lines that keep their width round a bend.
    tubes = layer.width > 2 or has_surfaces
    if tubes or layer.diameter > 1:
        code += shaders.in_order(rank, on_top=role in ("fixed", "markers"))
    if role != "patterns":
        code = shaders.inside(model.padded_window) + code
    scene.suggest(display, RenderLinesAsTubes=int(tubes), **shaders.properties(code))
