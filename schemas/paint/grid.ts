/** Texels, counted from the corner at which a stroke's x and y are 0. */
export interface Region {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A square of RGBA texels. A stroke's coordinate c falls on texel c × scale + shift. */
export interface Grid {
  side: number;
  scale: number;
  shift: number;
}

export function union(a: Region | undefined, b: Region | undefined): Region | undefined {
  if (!a || !b) return a ?? b;
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const [right, top] = [Math.max(a.x + a.width, b.x + b.width), Math.max(a.y + a.height, b.y + b.height)];
  return { x, y, width: right - x, height: top - y };
}

/** In texels. A thinner brush could pass between them and leave nothing. */
export function brushRadius(radius: number, { scale }: Grid): number {
  return Math.max(radius * scale, 1);
}
