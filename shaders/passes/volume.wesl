// The storms as voxels, in bricks of 8³. `survey` finds the bricks that cloud may reach, and `fill` gives each of their
// voxels the mean over its cube, so that a path through the volume has the optical depth of the same path in the storm.
import package::passes::shared::bindings::{is_spent, next_storm, storms};
import package::passes::shared::cloud_light::inner_light;
import package::passes::shared::density::depth_between;
import package::passes::shared::sampling::{nearby, sample_storm, upright_from_world};

struct Lattice {
  /** Its columns are the edges of a voxel in the world, metres. */
  voxel: mat3x3f,
  /** Extinction per metre at density 1. */
  extinction: f32,
  /** Metres from its axis at which a storm has faded to nothing. */
  reach: f32,
  /** The most samples that a voxel takes. */
  samples: u32,
  /** A bit for each storm that is not hidden. */
  shown: u32,
}

@group(1) @binding(0) var<uniform> lattice: Lattice;
/** The first corner of each brick, in the world. */
@group(1) @binding(1) var<storage> corners: array<vec4f>;
@group(1) @binding(2) var<storage, read_write> storms_out: array<u32>;
/** Density and the red, green and blue of emission, as half floats. Within a brick z runs fastest, as in OpenVDB. */
@group(1) @binding(3) var<storage, read_write> voxels_out: array<vec2u>;

/** A voxel whose first samples agree to within this share takes no more. */
const FIRST_SAMPLES = 8u;
const AGREEMENT = 0.15;
/** Less than these is stored as nothing. The first is the least normal half float. */
const LEAST_DENSITY = 6.2e-5;
const LEAST_EMISSION = 5e-4;
/** The share of `reach` at which the fading starts. */
const UNFADED = 0.75;

/** A bit for each storm that may have cloud in a cube of `side` voxels. */
fn storms_near(corner: vec3f, side: f32) -> u32 {
  let half_diagonal = lattice.voxel * vec3f(0.5 * side);
  let center = corner + half_diagonal;
  let radius = length(half_diagonal);
  var near = 0u;
  var left = lattice.shown;
  loop {
    let index = next_storm(left);
    let storm = &storms.list[index];
    let clear = nearby(index, upright_from_world(index, center)).clear * storm.unshear;
    near |= u32(max(clear, distance(center.xy, storm.center) - lattice.reach) <= radius) << index;
    continuing { left &= left - 1u; break if is_spent(left); }
  }
  return near & lattice.shown;
}

fn storm_mean(index: u32, corner: vec3f) -> vec4f {
  var sum = vec4f(0.0);
  var least = 1.0;
  var most = 0.0;
  var count = 0u;
  loop {
    // Roberts's R3 sequence, which covers the cube evenly wherever it is stopped.
    let world = corner + lattice.voxel * fract(0.5 + f32(count) * vec3f(0.8191725, 0.6710436, 0.5497005));
    let cloud = sample_storm(world, index).cloud;
    let fade = 1.0 - smoothstep(UNFADED, 1.0, distance(world.xy, storms.list[index].center) / lattice.reach);
    // Squared, the fade thins dense cloud over more of its width.
    let density = depth_between(cloud, cloud, fade * fade) / lattice.extinction;
    sum += density * vec4f(1.0, inner_light(index, world, cloud));
    least = min(least, density);
    most = max(most, density);
    count++;
    continuing { break if count >= lattice.samples || (count == FIRST_SAMPLES && most - least <= AGREEMENT * most); }
  }
  return sum / f32(count);
}

/** To 8 significant bits for density and 5 for emission. Neighbours are then often equal, and compress. */
fn rounded(voxel: vec4f) -> vec4f {
  let dropped = vec4u(16u, 19u, 19u, 19u);
  return bitcast<vec4f>(((bitcast<vec4u>(voxel) + (vec4u(1u) << (dropped - 1u))) >> dropped) << dropped);
}

@compute @workgroup_size(64)
fn survey(@builtin(global_invocation_id) id: vec3u) {
  storms_out[id.x] = storms_near(corners[id.x].xyz, 8.0);
}

/** `id` is the voxel's z and y in its brick, and then 8 × the brick + its x. */
@compute @workgroup_size(4, 4, 4)
fn fill(@builtin(global_invocation_id) id: vec3u) {
  let corner = corners[id.z / 8u].xyz + lattice.voxel * vec3f(id.zyx % 8u);
  var sum = vec4f(0.0);
  var left = storms_near(corner, 1.0);
  if left != 0u {
    loop {
      sum += storm_mean(next_storm(left), corner);
      continuing { left &= left - 1u; break if is_spent(left); }
    }
  }
  let has_density = sum.x >= LEAST_DENSITY;
  let emission = select(vec3f(0.0), sum.yzw, has_density && any(sum.yzw >= vec3f(LEAST_EMISSION)));
  let voxel = rounded(vec4f(select(0.0, min(sum.x, 1.0), has_density), emission));
  voxels_out[64u * id.z + 8u * id.y + id.x] = vec2u(pack2x16float(voxel.xy), pack2x16float(voxel.zw));
}
