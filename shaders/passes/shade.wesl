// Lights the points that the march found in the storms. Writes their radiance and their response to lightning, as
// half floats.
import package::lib::cloud_scattering::octave_phases;
import package::lib::false_color::{OPACITY_VIEW, STEPS_VIEW};
import package::lib::ray::{Ray, point_on};
import package::lib::trace::{IN_MIST, Trace, unpack_trace};
import package::passes::shared::bindings::{frame, storm_slot};
import package::passes::shared::camera::{block_noise, block_position, pixel_ray, slab_block};
import package::passes::shared::cloud_light::cloud_light;
import package::passes::shared::flash_light::CloudLight;

@group(1) @binding(0) var<uniform> slab: u32;
@group(1) @binding(1) var traces: texture_2d<u32>;
@group(1) @binding(2) var lights_out: texture_storage_2d<rgba32uint, write>;

/** One of the two points is enough for a hard surface. In rain and thin ice, where they lie far apart, both are lit. */
fn mean_light(ray: Ray, trace: Trace, choice: f32) -> CloudLight {
  let phases = octave_phases(dot(ray.direction, frame.key));
  let count = select(1u, 2u, abs(trace.points.y - trace.points.x) >= frame.quality.second_point_gap);
  var sum: CloudLight;
  var i = 0u;
  loop {
    let second = (i == 0u) == (choice < 0.5);
    let owner = select(trace.owners.x, trace.owners.y, second);
    let world = point_on(ray, select(trace.points.x, trace.points.y, second));
    let light = cloud_light(storm_slot(owner % IN_MIST), owner >= IN_MIST, world, phases);
    sum = CloudLight(sum.radiance + light.radiance, sum.response + light.response);
    continuing { i++; break if i >= count; }
  }
  return CloudLight(sum.radiance / f32(count), sum.response / f32(count));
}

@compute @workgroup_size(8, 4)
fn shade(@builtin(global_invocation_id) id: vec3u) {
  let block_id = slab_block(id.xy, slab);
  if any(block_id >= textureDimensions(traces)) { return; }
  let trace = unpack_trace(textureLoad(traces, block_id, 0));
  var light: CloudLight;
  if trace.transmittance < 1.0 && frame.view != STEPS_VIEW && frame.view != OPACITY_VIEW {
    light = mean_light(pixel_ray(block_position(block_id)), trace, block_noise(block_id).w);
  }
  let radiance = min(light.radiance, vec3f(6e4));
  let response = min(light.response, vec4f(6e4));
  let packed = vec4u(
    pack2x16float(radiance.rg), pack2x16float(radiance.bb), pack2x16float(response.rg), pack2x16float(response.ba),
  );
  textureStore(lights_out, block_id, packed);
}
