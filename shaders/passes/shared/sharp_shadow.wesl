// Optical depth toward the sun with the edges that the light volume blurs. The proxy serves in clear air, the density
// near a surface, and the light volume in deep shade.
import package::passes::shared::bindings::{frame, is_spent, next_storm};
import package::passes::shared::density::clear_air;
import package::passes::shared::sampling::{Sample, look_ahead, sample_storm};
import package::passes::shared::shadow::{DEEP_SHADE, stored_depth};
import package::passes::shared::sun_march::{is_walking, start_walk, walked};

fn sample_sunward(world: vec3f, sun: vec3f, index: u32) -> Sample {
  let ahead = look_ahead(world, sun, index);
  if !ahead.is_clear { return sample_storm(world, index); }
  var air = clear_air();
  air.edge = max(ahead.proxy.inside / max(ahead.proxy.softness, 1.0), air.edge);
  air.mist = ahead.proxy.mist;
  return Sample(air, ahead.sure + 0.6 * ahead.hoped);
}

fn sharp_sun_depth(world: vec3f, sun: vec3f) -> f32 {
  var depth = 0.0;
  var left = frame.shown;
  loop {
    let index = next_storm(left);
    var walk = start_walk(index, world, sun);
    if is_walking(walk) {
      loop {
        walk = walked(index, walk, sample_sunward(world + sun * walk.t, sun, index));
        continuing { break if !is_walking(walk) || walk.depth > DEEP_SHADE; }
      }
      depth += walk.depth + stored_depth(index, world + sun * (walk.t - walk.step));
    }
    continuing { left &= left - 1u; break if is_spent(left); }
  }
  return depth;
}
