// Resamples one of the first storm's shape maps on an even grid, top row first, for export.
import package::passes::shared::bindings::{clamped, shape_maps};
import package::passes::shared::envelope::map_coordinates;

struct ShapeSheet {
  /** In the storm's upright space, metres. */
  low: vec2f,
  high: vec2f,
  layer: u32,
}

@group(1) @binding(0) var<uniform> sheet: ShapeSheet;
@group(1) @binding(1) var sheet_out: texture_storage_2d<rgba16uint, write>;

@compute @workgroup_size(8, 8)
fn bake_sheet(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(sheet_out);
  if any(id.xy >= size) { return; }
  let unit = (vec2f(id.xy) + 0.5) / vec2f(size);
  let position = mix(sheet.low, sheet.high, vec2f(unit.x, 1.0 - unit.y));
  let texel = textureSampleLevel(shape_maps, clamped, map_coordinates(0u, position), sheet.layer, 0.0);
  textureStore(sheet_out, id.xy, vec4u(round(65535.0 * saturate(texel))));
}
