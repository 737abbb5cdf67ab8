// The least that makes a cloud material: soft heaps that follow the weather. Save it to see a change.
const CLOUD_CONTRACT = 1;

fn cloud_material(at: CloudPoint) -> CloudSample {
  // 0 at the base of the weather's layer, and 1 at its top.
  let height = (at.position.z - at.weather.altitude) / at.weather.thickness;
  // `drifted` moves with the wind.
  let map = sample_shape(vec3f(at.drifted.xy, 0.0), 20000.0);
  let cover = 0.6 * map.w + 0.4 * map.y + 0.5 * at.weather.coverage - 0.66 - 0.3 * at.clearing;

  var cloud: CloudSample;
  // Cheap, and never less than the density below. Where it is 0, rays hurry on.
  cloud.conservative_density = min(8.0 * cover - height, 8.0 * height);
  if cloud.conservative_density <= 0.0 { return cloud; }

  let billows = sample_shape(at.drifted, 2500.0);
  let erosion = 1.0 - dot(billows.xyz, vec3f(0.6, 0.4, 0.3));
  cloud.extinction = at.weather.density * saturate(3.0 * (cloud.conservative_density - max(erosion, 0.0)));
  cloud.albedo = vec3f(1.0);
  cloud.emission = vec3f(0.0);
  return cloud;
}
