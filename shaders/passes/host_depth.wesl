// Turns a game's depth buffer into metres along each pixel's ray, or 0 where the game drew nothing.

/** Depth is `slope` · (x, y, 1) + `scale` / w at a place (x, y) on the screen, under any perspective projection. */
struct HostDepth {
  slope: vec3f,
  scale: f32,
  /** Metres of the step along the ray that adds 1 to w, from the same (x, y, 1). */
  rays: mat3x3f,
}

@group(1) @binding(0) var<uniform> host: HostDepth;
@group(1) @binding(1) var depth: texture_depth_2d;
@group(1) @binding(2) var depth_samples: texture_depth_multisampled_2d;
@group(1) @binding(3) var distances_out: texture_storage_2d<r32float, write>;

fn is_reversed() -> bool {
  return host.scale > 0.0;
}

fn store_distance(pixel: vec2u, stored: f32) {
  let size = textureDimensions(distances_out);
  if any(pixel >= size) { return; }
  let screen = vec3f(((vec2f(pixel) + 0.5) / vec2f(size) * 2.0 - 1.0) * vec2f(1.0, -1.0), 1.0);
  let inverse_w = (stored - dot(host.slope, screen)) / host.scale;
  let is_drawn = stored != select(1.0, 0.0, is_reversed()) && inverse_w > 0.0;
  textureStore(distances_out, pixel, vec4f(select(0.0, length(host.rays * screen) / inverse_w, is_drawn)));
}

@compute @workgroup_size(8, 8)
fn single(@builtin(global_invocation_id) id: vec3u) {
  store_distance(id.xy, textureLoad(depth, id.xy, 0));
}

/** A pixel is as far as its nearest sample. */
@compute @workgroup_size(8, 8)
fn multisampled(@builtin(global_invocation_id) id: vec3u) {
  var nearest = textureLoad(depth_samples, id.xy, 0);
  for (var index = 1u; index < textureNumSamples(depth_samples); index++) {
    let stored = textureLoad(depth_samples, id.xy, index);
    nearest = select(min(nearest, stored), max(nearest, stored), is_reversed());
  }
  store_distance(id.xy, nearest);
}
