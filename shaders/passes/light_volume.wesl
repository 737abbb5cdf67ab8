// Optical depth toward the sun through one storm, on a grid whose x axis runs with the sunlight. Each column is then
// a running sum, so a cell costs one density sample. `probe` takes those for some rows, all in parallel, and
// `integrate` sums them into half floats, laid out for a copy into the volume.
import package::lib::cloud_scattering::{STORM_HALF_DEPTH, encode_depth};
import package::lib::edge::step_depth;
import package::lib::storm::upright_from_local;
import package::lib::warped_box::box_from_unit;
import package::passes::shared::bindings::{light_volume, frame, storm_slot, storms};
import package::passes::shared::density::{CLEAR_EDGE, storm_cloud};
import package::passes::shared::sampling::nearby;

@group(1) @binding(0) var<uniform> storm_index: u32;
@group(1) @binding(1) var<uniform> first_row: u32;
@group(1) @binding(2) var<storage, read_write> probes: array<u32>;
@group(1) @binding(3) var<storage, read_write> columns: array<u32>;

/** A copy's rows are 256 bytes apart. */
const WORDS_PER_COLUMN = 64u;
/** Cells of a column that one invocation probes. `probeRun` in the engine matches it. */
const RUN = 8u;

fn light_position(cell: vec3u) -> vec3f {
  let size = vec3f(vec2f(textureDimensions(light_volume).xy), frame.light_rows);
  let unit = (vec3f(cell + vec3u(0u, 0u, first_row)) + 0.5) / size;
  return box_from_unit(storms.list[storm_slot(storm_index)].light, unit);
}

fn probe_index(cell: vec3u) -> u32 {
  let size = textureDimensions(light_volume);
  return (cell.z * size.x + cell.x) * size.y + cell.y;
}

@compute @workgroup_size(1, 32)
fn probe(@builtin(global_invocation_id) id: vec3u) {
  let index = storm_slot(storm_index);
  let storm = &storms.list[index];
  var cell = vec3u(id.x * RUN, id.yz);
  let last = cell.x + RUN - 1u;
  loop {
    // Empty cells have a small loop of their own, as in the march.
    var upright: vec3f;
    var parts: u32;
    loop {
      upright = upright_from_local(storm, light_position(cell) * storm.light_from_local + storm.light_origin);
      parts = nearby(index, upright).parts;
      let is_passed = parts == 0u && cell.x < last;
      if is_passed {
        probes[probe_index(cell)] = pack2x16float(vec2f(CLEAR_EDGE, 0.0));
        cell.x++;
      }
      continuing { break if !is_passed; }
    }
    let cloud = storm_cloud(index, upright, parts, false);
    // Mist passes for thin cloud, just inside its edge.
    let is_mist = cloud.edge <= 0.0 && cloud.mist > 0.0;
    let found = select(vec2f(min(cloud.edge, 1e4), cloud.extinction), vec2f(1.0, cloud.mist), is_mist);
    probes[probe_index(cell)] = pack2x16float(found);
    continuing { cell.x++; break if cell.x > last; }
  }
}

@compute @workgroup_size(16, 1)
fn integrate(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(light_volume);
  var depth = 0.0;
  var previous = vec2f(CLEAR_EDGE, 0.0);
  var previous_x = storms.list[storm_slot(storm_index)].light.low.x;
  for (var word = 0u; word < size.x / 2u; word++) {
    var pair = vec2f(0.0);
    for (var half = 0u; half < 2u; half++) {
      let cell = vec3u(2u * word + half, id.xy);
      let found = unpack2x16float(probes[probe_index(cell)]);
      let x = light_position(cell).x;
      depth += step_depth(previous, found, x - previous_x);
      pair[half] = encode_depth(depth, STORM_HALF_DEPTH);
      previous = found;
      previous_x = x;
    }
    columns[(id.y * size.y + id.x) * WORDS_PER_COLUMN + word] = pack2x16float(pair);
  }
}
