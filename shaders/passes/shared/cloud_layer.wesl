// One kind of cloud along one ray: the storms, the deck or the field. Each is marched and lit apart from the others.
import package::lib::false_color::LIGHT_VIEW;
import package::lib::trace::{Trace, join_traces, pack_trace, unpack_trace};
import package::passes::shared::bindings::frame;
import package::passes::shared::flash_light::CloudLight;
import package::passes::shared::sky::{haze_radiance, haze_transmittance};

struct CloudLayer {
  trace: Trace,
  /** As it reaches the camera, where the cloud is opaque. */
  light: CloudLight,
}

/** Cloud as it looks through the air in front of it. `place` is the ray's `sky_place`. */
fn seen_layer(place: vec2f, trace: Trace, light: CloudLight) -> CloudLayer {
  if frame.view == LIGHT_VIEW { return CloudLayer(trace, light); }
  let direct = haze_transmittance(place, trace.distance);
  // Much of the blue that the haze takes out of so wide a light as a flash, it scatters back in.
  let through = mix(direct, direct.rrr, 0.65);
  let radiance = light.radiance * direct + haze_radiance(place, trace.distance).rgb;
  return CloudLayer(trace, CloudLight(radiance, light.response * through.rgbg));
}

/** `share` is how much of what shows is the first layer's. */
fn mixed_light(first: CloudLight, second: CloudLight, share: f32) -> CloudLight {
  return CloudLight(mix(second.radiance, first.radiance, share), mix(second.response, first.response, share));
}

fn join_layers(first: CloudLayer, second: CloudLayer, jitter: f32) -> CloudLayer {
  let joined = join_traces(first.trace, second.trace, jitter);
  return CloudLayer(joined.trace, mixed_light(first.light, second.light, joined.share));
}

/** A layer travels in the two layers of a texture. */
fn store_layer(image: texture_storage_2d_array<rgba32uint, write>, block_id: vec2u, cloud: CloudLayer) {
  let radiance = min(cloud.light.radiance, vec3f(6e4));
  let response = min(cloud.light.response, vec4f(6e4));
  let light = vec4u(
    pack2x16float(radiance.rg), pack2x16float(radiance.bb), pack2x16float(response.rg), pack2x16float(response.ba),
  );
  textureStore(image, block_id, 0, pack_trace(cloud.trace));
  textureStore(image, block_id, 1, light);
}

fn load_layer(image: texture_2d_array<u32>, block_id: vec2u) -> CloudLayer {
  let light = textureLoad(image, block_id, 1, 0);
  let radiance = vec3f(unpack2x16float(light.x), unpack2x16float(light.y).x);
  let response = vec4f(unpack2x16float(light.z), unpack2x16float(light.w));
  return CloudLayer(unpack_trace(textureLoad(image, block_id, 0, 0)), CloudLight(radiance, response));
}
