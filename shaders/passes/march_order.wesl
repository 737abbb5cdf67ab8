// Orders one storm's tiles of rays by what they cost in the last frame, the dearest first. A large GPU otherwise
// stands idle at the end of the march, while the long rays that it began last come to an end.
import package::lib::tile_order::{TILE, tile_at};

@group(1) @binding(0) var storm_traces: texture_2d_array<u32>;
@group(1) @binding(1) var<storage, read_write> order_out: array<u32>;

const THREADS = 256u;
const RANKS = 16u;
const COST_PER_RANK = 8u;

var<workgroup> counts: array<atomic<u32>, RANKS>;
var<workgroup> starts: array<u32, RANKS>;

/** 0 for the dearest. Four rays stand for a tile. Its rows count up from the bottom, as the march's do. */
fn rank_of(tile: vec2u, layer: u32) -> u32 {
  let last = textureDimensions(storm_traces) - 1u;
  var cost = 0u;
  for (var i = 0u; i < 4u; i++) {
    let ray = min(tile * TILE + vec2u(1u + 2u * i, (3u * i + 1u) & 3u), last);
    cost = max(cost, textureLoad(storm_traces, vec2u(ray.x, last.y - ray.y), layer, 0).z);
  }
  return RANKS - 1u - min(cost / COST_PER_RANK, RANKS - 1u);
}

@compute @workgroup_size(256)
fn sort(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u) {
  let tiles = (textureDimensions(storm_traces) + TILE - 1u) / TILE;
  let count = tiles.x * tiles.y;
  let layer = 2u * group.y + 1u;
  for (var i = thread; i < count; i += THREADS) { atomicAdd(&counts[rank_of(tile_at(i, tiles.x), layer)], 1u); }
  workgroupBarrier();
  if thread < RANKS {
    var start = 0u;
    for (var rank = 0u; rank < thread; rank++) { start += atomicLoad(&counts[rank]); }
    starts[thread] = start;
  }
  workgroupBarrier();
  for (var i = thread; i < count; i += THREADS) {
    let rank = rank_of(tile_at(i, tiles.x), layer);
    let turn = starts[rank] + atomicSub(&counts[rank], 1u) - 1u;
    order_out[group.y * count + turn] = i - turn;
  }
}
