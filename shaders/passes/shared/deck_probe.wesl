// Samples the material from a point toward the sun, through the billows that the cascades are too coarse to hold.
import package::lib::deck::layer_at;
import package::lib::edge::step_depth;
import package::passes::shared::bindings::{frame, weather};
import package::passes::shared::deck_light::{CloudProbe, far_shadow_share};
import package::passes::shared::deck_sampling::{deck_at, deck_edge};
import package::passes::shared::material::CloudSample;

const NEAR_STEPS = 3u;
const MOST_FAR_STEPS = 24u;

/** `distance` is the point's from the camera. */
fn probe_deck(world: vec3f, distance: f32) -> CloudProbe {
  let slab = weather.deck.slab;
  // A view at rest goes on to the top of the deck, and leaves the cascades nothing to add.
  let far_steps = min(frame.quality.sun_steps / 4u, MOST_FAR_STEPS);
  let far_reach = max(slab.y - world.z, 0.0) * weather.deck.cascades[0].stretch / f32(max(far_steps * far_steps, 1u));
  let far_share = far_shadow_share(layer_at(&weather.deck, world.xy));
  // A material need not say that there is no cloud above its layer.
  let way_out = max(slab.y - world.z, 1.0) / max(frame.key.z, 1e-3);
  var probe = CloudProbe(0.0, 0.0, 0.5, 0.0, 0.0, 0.0);
  var here = CloudSample();
  var previous = vec2f(0.0);
  var i = 0u;
  // One loop takes every sample, so that the material is compiled into it once.
  loop {
    let near = f32(min(i, NEAR_STEPS));
    let far = f32(i) - near;
    let t = min(42.0 * near * near + far_reach * far * far, way_out);
    let cloud = deck_at(world + frame.key * t, i != NEAR_STEPS || far_steps > 0u);
    if i == 0u { here = cloud; }
    if i == 2u && here.softness > 0.0 { probe.sunward = saturate(0.15 + (here.depth - cloud.depth) / t); }
    let edge = deck_edge(cloud);
    probe.near_depth += step_depth(previous, edge, t - probe.marched) * select(1.0, far_share, far > 0.0);
    previous = edge;
    probe.marched = t;
    continuing { i++; break if i > NEAR_STEPS + far_steps; }
  }
  // Once the light's path has left this cloud, it also passes over what the cascades have blurred of it.
  probe.marched += saturate(-previous.x) * (100.0 + 0.008 * distance);
  probe.openness = saturate(0.56 + 0.5 * here.relief);
  probe.height = saturate((world.z - slab.x) / max(select(slab.y, here.top, here.top > 0.0) - slab.x, 1.0));
  probe.gloom = here.gloom;
  return probe;
}
