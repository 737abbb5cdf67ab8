// Farmland: a tiling map of fields, varied by noise at unrelated scales.
import package::lib::ray::{Ray, point_on};
import package::passes::shared::bindings::{carrier_noise, frame, tiled};
import package::passes::shared::camera::pixel_angle;

@group(0) @binding(19) var land_map: texture_2d<f32>;
@group(0) @binding(20) var grazing: sampler;

/** Metres after which the land repeats. `landPeriod` in the engine matches it. */
const LAND_PERIOD = 51200.0;

struct Ground {
  albedo: vec3f,
  normal: vec3f,
}

/** Noise that repeats `tiles` times across the land, fading to 0 before pixels of size `footprint` would alias it. */
fn land_noise(position: vec2f, tiles: f32, footprint: f32) -> vec4f {
  let fade = saturate(1.5 - footprint * tiles * 24.0 / LAND_PERIOD);
  if fade <= 0.0 { return vec4f(0.0); }
  return fade * (textureSampleLevel(carrier_noise, tiled, vec3f(position * tiles / LAND_PERIOD, 0.37 * tiles), 0.0) - 0.5);
}

fn ground_at(ray: Ray, distance: f32) -> Ground {
  let position = point_on(ray, distance).xy + frame.land_origin;
  let width = distance * pixel_angle();
  let away = normalize(ray.direction.xy + vec2f(1e-9, 0.0));
  let along = away * width / max(-ray.direction.z - 2.0 * ray.bend * distance, 1e-3);
  let across = vec2f(-away.y, away.x) * width;
  let footprint = sqrt(length(along) * width);

  let broad = land_noise(position, 3.0, footprint);
  let patches = land_noise(position, 53.0, footprint);
  let size = vec2f(textureDimensions(land_map));
  let texel = (position + broad.xy * 90.0) / LAND_PERIOD * size;
  // Magnified texels keep edges one pixel wide.
  let seam = round(texel);
  let blur = clamp((abs(along) + abs(across)) / LAND_PERIOD * size, vec2f(0.02), vec2f(1.0));
  let sharp = seam + clamp((texel - seam) / blur, vec2f(-0.5), vec2f(0.5));
  let field = textureSampleGrad(land_map, grazing, sharp / size, along / LAND_PERIOD, across / LAND_PERIOD).rgb;
  let albedo = field * (1.0 + 0.5 * broad.w + dot(patches, vec4f(0.1, 0.1, 0.1, 0.4)));
  return Ground(albedo, vec3f(0.0, 0.0, 1.0));
}
