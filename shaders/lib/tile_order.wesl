// The march's rays go in tiles. An order holds, for each turn, its tile's number less its own, so zeros are an order.

const TILE = vec2u(8u, 4u);

fn tile_at(number: u32, across: u32) -> vec2u {
  let row = u32((f32(number) + 0.5) / f32(across));
  return vec2u(number - row * across, row);
}
