// Samples the material from a point toward the sun, through the billows that the cascades are too coarse to hold.
import package::lib::edge::step_depth;
import package::passes::shared::bindings::{frame, weather};
import package::passes::shared::deck_light::CloudProbe;
import package::passes::shared::deck_sampling::{deck_at, deck_edge};
import package::passes::shared::material::CloudSample;

const SHADOW_STEPS = 3u;

fn probe_deck(world: vec3f) -> CloudProbe {
  // One loop takes every sample, so that the material is compiled into it once.
  var probe = CloudProbe(0.0, 0.0, 0.5, 0.0, 0.0, 0.0);
  var here: CloudSample;
  var previous = vec2f(0.0);
  var i = 0u;
  loop {
    let t = 42.0 * f32(i * i);
    let cloud = deck_at(world + frame.key * t, true);
    if i == 0u { here = cloud; }
    if i == 2u && here.softness > 0.0 { probe.sunward = saturate(0.15 + (here.depth - cloud.depth) / t); }
    let edge = deck_edge(cloud);
    probe.near_depth += step_depth(previous, edge, t - probe.marched);
    previous = edge;
    probe.marched = t;
    continuing { i++; break if i > SHADOW_STEPS; }
  }
  let slab = weather.deck.slab;
  probe.openness = saturate(0.56 + 0.5 * here.relief);
  probe.height = saturate((world.z - slab.x) / max(select(slab.y, here.top, here.top > 0.0) - slab.x, 1.0));
  probe.gloom = here.gloom;
  return probe;
}
