// Samples the material from a point toward the sun, through the billows that the cascades are too coarse to hold.
import package::lib::deck::layer_at;
import package::lib::edge::step_depth;
import package::passes::shared::bindings::{DIRECT_LIGHT, frame, weather};
import package::passes::shared::deck_light::{CloudProbe, far_shadow_share};
import package::passes::shared::deck_sampling::{deck_at, deck_edge};
import package::passes::shared::material::CloudSample;

const SHADOW_STEPS = 3u;
/** The `reference` quality goes on to the top of the deck, and leaves the cascades nothing to add. */
const FAR_STEPS = 24u;

fn probe_deck(world: vec3f) -> CloudProbe {
  let slab = weather.deck.slab;
  let far_step = max(slab.y - world.z, 0.0) * weather.deck.cascades[0].stretch / f32(FAR_STEPS);
  let far_share = far_shadow_share(layer_at(&weather.deck, world.xy));
  // One loop takes every sample, so that the material is compiled into it once.
  var probe = CloudProbe(0.0, 0.0, 0.5, 0.0, 0.0, 0.0);
  var here: CloudSample;
  var previous = vec2f(0.0);
  var i = 0u;
  loop {
    let is_far = DIRECT_LIGHT && i > SHADOW_STEPS;
    let t = select(42.0 * f32(i * i), probe.marched + far_step, is_far);
    let cloud = deck_at(world + frame.key * t, true);
    if i == 0u { here = cloud; }
    if i == 2u && here.softness > 0.0 { probe.sunward = saturate(0.15 + (here.depth - cloud.depth) / t); }
    let edge = deck_edge(cloud);
    probe.near_depth += step_depth(previous, edge, t - probe.marched) * select(1.0, far_share, is_far);
    previous = edge;
    probe.marched = t;
    continuing { i++; break if i > SHADOW_STEPS + select(0u, FAR_STEPS, DIRECT_LIGHT); }
  }
  probe.openness = saturate(0.56 + 0.5 * here.relief);
  probe.height = saturate((world.z - slab.x) / max(select(slab.y, here.top, here.top > 0.0) - slab.x, 1.0));
  probe.gloom = here.gloom;
  return probe;
}
