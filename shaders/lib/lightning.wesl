// The light of a flash inside a storm and of a bolt under it, at points in the world. The falloffs have long tails,
// which stand for diffusion through the cloud. Their weights are set by eye.
import package::lib::ray::Ray;

struct Flash {
  center: vec3f,
  /** Its part of the brightest flash's pulse, 0–1. */
  share: f32,
  /** One over the extents, per metre. */
  per_extent: vec3f,
  per_halo_extent: vec3f,
  /** Colour × intensity. */
  core: vec3f,
  body: vec3f,
  halo: vec3f,
  /** The bolt as a straight line, from the cloud base to the ground, and its part of the brightest one's light. */
  bolt_top: vec3f,
  bolt_foot: vec3f,
  bolt_share: f32,
}

struct Lightning {
  flashes: array<Flash, 8>,
  count: u32,
  /** What the responses to the flashes and to the bolts are multiplied by in this frame. */
  pulse: f32,
  bolt_light: vec3f,
}

/** A response holds the light of the flashes at full pulse in rgb, and that of the bolts in alpha. */
fn light_of(lightning: ptr<uniform, Lightning>, response: vec4f) -> vec3f {
  return response.rgb * lightning.pulse + response.a * lightning.bolt_light;
}

/** The three emissions, summed. */
fn flash_emission(flash: Flash, p: vec3f) -> vec3f {
  let near = (p - flash.center) * flash.per_extent;
  let far = (p - flash.center) * flash.per_halo_extent;
  let inverse = 1.0 / (1.0 + vec3f(6.0 * dot(near, near), dot(near, near), dot(far, far)));
  let falloff = inverse * inverse;
  return flash.share * (mat3x3f(flash.core, flash.body, flash.halo) * (falloff * vec3f(2.0 * inverse.x, 2.2, 3.5)));
}

/** The light that leaves the cloud around a flash, as radiance × area in square kilometres. */
fn flash_power(flash: Flash) -> vec3f {
  let areas = 1e-6 / vec2f(flash.per_extent.x * flash.per_extent.y, flash.per_halo_extent.x * flash.per_halo_extent.y);
  return flash.share * (flash.body * areas.x + 2.0 * flash.halo * areas.y);
}

/** From a point to the nearest part of the bolt's lower half, which is what lights the base. */
fn toward_bolt(flash: Flash, p: vec3f) -> vec3f {
  let line = flash.bolt_top - flash.bolt_foot;
  return flash.bolt_foot + line * clamp(dot(p - flash.bolt_foot, line) / dot(line, line), 0.2, 0.55) - p;
}

/** The bolt's light on a surface that faces it from `offset` away. */
fn bolt_reaching(flash: Flash, offset: vec3f) -> f32 {
  let size = flash.bolt_top.z - flash.bolt_foot.z;
  return flash.bolt_share / (0.25 + dot(offset, offset) / (size * size));
}

/** The response of level ground, as the radiance that it would have if it were white. */
fn ground_response(flash: Flash, p: vec3f) -> vec4f {
  let to_flash = (flash.center - p) / 1000.0;
  let from_flash = 0.35 * flash_power(flash) * (to_flash.z + 1.0) * pow(dot(to_flash, to_flash) + 4.0, -1.5);
  // Held back close to the foot, as the eye would hold it.
  let bolt_on_land = 2.6 * bolt_reaching(flash, toward_bolt(flash, p));
  return vec4f(from_flash, bolt_on_land / (1.0 + bolt_on_land / max(flash.bolt_share, 1e-6)));
}

/** Per kilometre: the inverse square of the distance from a lamp `size` metres wide, summed along a ray to `end`. */
fn lamp_in_air(ray: Ray, lamp: vec3f, size: f32, end: f32) -> f32 {
  let offset = lamp - ray.origin;
  let nearest = dot(offset, ray.direction);
  let miss = sqrt(max(dot(offset, offset) - nearest * nearest, 0.0) + size * size);
  // The further light has to go through the haze to reach the ray, the less arrives.
  return 1000.0 * (atan((end - nearest) / miss) + atan(nearest / miss)) / miss * exp(-miss / 14000.0);
}

/** The response of the haze along a ray. */
fn air_response(flash: Flash, ray: Ray, end: f32) -> vec4f {
  let from_flash = flash_power(flash) * lamp_in_air(ray, flash.center, 1.0 / flash.per_halo_extent.x, end);
  let middle = 0.5 * (flash.bolt_top + flash.bolt_foot);
  let size = (flash.bolt_top.z - flash.bolt_foot.z) / 1000.0;
  let from_bolt = flash.bolt_share * size * size * lamp_in_air(ray, middle, 800.0 * size, end);
  return vec4f(0.0018 * from_flash, 0.022 * from_bolt);
}
