// The cloud material, built in or the user's, at points around the camera.
import package::lib::deck::{clearing_among, clearing_at, layer_at};
import package::passes::shared::bindings::{ONE_STORM, frame, weather};
import package::passes::shared::deck_material::cloud_material;
import package::passes::shared::material::{CloudPoint, CloudSample, CloudWeather};
import package::passes::shared::material_guard::{USER_MATERIAL, arm_guard, has_run_away, sanitised};

fn deck_at(p: vec3f, detail: bool) -> CloudSample {
  let deck = &weather.deck;
  let layer = layer_at(deck, p.xy);
  let sky = CloudWeather(
    layer.coverage, layer.threshold, layer.closed, layer.heap, layer.base, layer.thickness, deck.extinction,
    deck.wind, deck.falls.x, deck.falls.y,
  );
  var clearing = clearing_among(deck.clearings[0], p.xy).x;
  if !ONE_STORM { clearing = clearing_at(deck, p.xy); }
  let at = CloudPoint(
    vec3f(p.xy + deck.camera, p.z), vec3f(p.xy + deck.origin, p.z), vec3f(p.xy, p.z - frame.altitude), deck.drift,
    deck.time, frame.key, clearing, detail, sky,
  );
  if USER_MATERIAL {
    if has_run_away() { return CloudSample(); }
    arm_guard();
  }
  let cloud = cloud_material(at);
  if USER_MATERIAL { return sanitised(cloud); }
  return cloud;
}

/** A sample as (edge, extinction): see lib/edge. Cloud with no surface is wholly there, or wholly not. */
fn deck_edge(cloud: CloudSample) -> vec2f {
  let edge = select(f32(cloud.extinction > 0.0), cloud.depth / max(cloud.softness, 0.1), cloud.softness > 0.0);
  return vec2f(clamp(edge, -30.0, select(0.0, 1e3, cloud.conservative_density > 0.0)), cloud.extinction);
}
