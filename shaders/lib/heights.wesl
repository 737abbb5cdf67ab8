// The terrain's heights as a grid, which the CPU reads in the same way.

struct HeightGrid {
  /** The camera's place in the grid, in cells, and cells per metre. */
  origin: vec2f,
  per_cell: vec2f,
  size: vec2u,
  /** 1 if it repeats. Otherwise there is a plain at 0 around it. */
  tiles: u32,
  /** 0 for flat ground, which has no grid. */
  highest: f32,
  steepest: f32,
}

/** The indices of the four samples around a place, and its shares of the way across them. */
struct GridCell {
  corners: vec4u,
  across: vec2f,
  is_inside: bool,
}

fn cell_at(grid: HeightGrid, p: vec2f) -> GridCell {
  let size = vec2f(grid.size);
  var at = grid.origin + p * grid.per_cell;
  let is_inside = grid.tiles != 0u || all(at == clamp(at, vec2f(0.0), size - 1.0));
  at -= size * floor(at / size);
  let low = min(vec2u(at), grid.size - 1u);
  let high = select(low + 1u, vec2u(0u), low + 1u == grid.size);
  let corners = vec4u(low.x, high.x, low.x, high.x) + vec4u(low.yy, high.yy) * grid.size.x;
  return GridCell(corners, at - vec2f(low), is_inside);
}
