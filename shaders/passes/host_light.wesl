// The light at points that a game chooses, found as it is for our own land.
import package::lib::math::luminance;
import package::passes::shared::bindings::{frame, sky_light};
import package::passes::shared::land_light::{land_light, sun_on};
import package::passes::shared::sky::sunlight_at;

/** Its twin is `stormLightWgsl` in library/light-probes.ts. */
struct StormLight {
  to_sun: vec3f,
  sun_share: f32,
  sun: vec3f,
  exposure: f32,
  sky: vec3f,
  ground: vec3f,
}

struct HostProbes {
  /** Turns a direction into the game's axes. */
  game_from_world: mat3x3f,
  /** The game's exposure, and that over the scene's. */
  exposure: f32,
  gain: f32,
  count: u32,
}

@group(1) @binding(0) var<uniform> probes: HostProbes;
@group(1) @binding(1) var<storage> places: array<vec4f>;
@group(1) @binding(2) var<storage, read_write> lights_out: array<StormLight>;

@compute @workgroup_size(32)
fn probe(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= probes.count { return; }
  let world = vec3f(places[id.x].xy, max(places[id.x].z, 0.0));
  let light = land_light(world);
  // The ground below is taken to lie in the same shade as the point.
  let level = sun_on(vec3f(0.0, 0.0, 1.0));
  let open = luminance(sunlight_at(world) * level + 1.5 * sky_light.sky);
  let ground = sky_light.ground * luminance(light.sun * level + light.sky) / max(open, 1e-9);
  let gain = frame.exposure * probes.gain;
  let to_sun = probes.game_from_world * frame.key;
  lights_out[id.x] =
    StormLight(to_sun, light.direct_share, light.sun * gain, probes.exposure, light.sky * gain, ground * gain);
}
