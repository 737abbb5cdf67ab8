// How cloud, air and ground respond to all the lightning in the scene. See lib/lightning for what a response holds.
import package::lib::lightning::{air_response, bolt_reaching, flash_emission, ground_response, light_of, toward_bolt};
import package::lib::math::{ease, luminance};
import package::lib::ray::Ray;
import package::passes::shared::bindings::lightning;
import package::passes::shared::density::Cloud;

struct CloudLight {
  radiance: vec3f,
  response: vec4f,
}

/** The lightning that reaches a point in cloud, and the unit vectors toward the flash and the bolt. */
struct Lamps {
  response: vec4f,
  to_flash: vec3f,
  to_bolt: vec3f,
}

fn lamps_at(world: vec3f) -> Lamps {
  var sum = Lamps(vec4f(0.0), vec3f(0.0, 0.0, -1e-12), vec3f(0.0, 0.0, -1e-12));
  var index = 0u;
  loop {
    let flash = lightning.flashes[index];
    let to_bolt = toward_bolt(flash, world);
    let response = vec4f(flash_emission(flash, world), bolt_reaching(flash, to_bolt));
    sum.response += response;
    sum.to_flash += luminance(response.rgb) * (flash.center - world);
    sum.to_bolt += response.a * to_bolt;
    continuing { index++; break if index >= lightning.count; }
  }
  return Lamps(sum.response, normalize(sum.to_flash), normalize(sum.to_bolt));
}

/**
 * `facing` is roughly the cosines between the surface and the two lamps. A flash behind the surface comes out through
 * the creases and leaves the billows dark. One in front of it, as under the anvil, lights the billows.
 */
fn cloud_response(lamps: Lamps, cloud: Cloud, is_mist: bool, facing: vec2f, ground_seen: f32) -> vec4f {
  let crease = 1.0 - cloud.openness;
  let wrap = saturate(0.5 + 0.55 * facing.x);
  let from_behind = mix(0.35 + 1.3 * crease * crease, 0.08 + 3.4 * crease * crease * crease, cloud.underside);
  let relief = mix(from_behind, 0.3 + cloud.openness, wrap);
  let flash = relief * (0.3 + 0.9 * wrap * wrap);
  let bolt = (0.04 + saturate(0.12 + facing.y)) * (0.15 + 1.2 * cloud.openness) * saturate(2.5 * ground_seen);
  return lamps.response * select(vec4f(vec3f(flash), bolt), vec4f(vec3f(0.3), 0.35) * (0.3 + cloud.openness), is_mist);
}

fn haze_response(ray: Ray, end: f32) -> vec4f {
  var sum = vec4f(0.0);
  var index = 0u;
  loop {
    sum += air_response(lightning.flashes[index], ray, end);
    continuing { index++; break if index >= lightning.count; }
  }
  return sum;
}

/** Radiance of white ground. The land has no history, so this is the light itself and not a response. */
fn lightning_on_land(world: vec3f) -> vec3f {
  var sum = vec4f(0.0);
  var index = 0u;
  loop {
    sum += ground_response(lightning.flashes[index], world);
    continuing { index++; break if index >= lightning.count; }
  }
  return light_of(&lightning, sum);
}
