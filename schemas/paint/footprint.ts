/**
 * The mark that one stroke leaves on one tile. A texel is covered by its distance from the path, so a stroke never
 * builds up over itself, and its look does not depend on how densely the path was sampled.
 *
 * The nearest point of a path is inside a segment or at a corner. So each segment marks the strip beside it, and each
 * corner the wedge between two strips, and few texels are worked out twice however short the segments are.
 */
import { brushRadius, type Grid, type Region } from './grid';
import { layout, tips } from './strokes';

const hard = tips.indexOf('hard');
const aimed = tips.indexOf('aimed');
/** A neighbour's pull on the direction at a corner. Under 1, so that an about-turn still has a direction. */
const pull = 0.999;
/** Texels by which neighbouring parts overlap, so that rounding leaves no crack between them. */
const seam = 1e-4;
/** Stands in for 0 in a divisor, so that level and upright segments need no cases of their own. */
const tiny = 1e-30;

/** The columns of each row of a tile, from `from` up to but not including `to`. */
export interface Spans {
  from: Int32Array;
  to: Int32Array;
}

export function spansOf(rows: number): Spans {
  return { from: new Int32Array(rows), to: new Int32Array(rows) };
}

/** A straight piece of the path, in texels from the corner of the tile. The last point has one of no length. */
class Segment {
  x = NaN;
  y = NaN;
  length = NaN;
  /** Its direction, as a unit vector, or 0 if it has no length. */
  east = NaN;
  north = NaN;
  pressure = NaN;
  pressureSlope = NaN;
}

export class Footprint {
  /** For each texel: the coverage, then a vector along the stroke. Whoever uses a mark must set it back to 0. */
  readonly marks: Float32Array;
  /** The texels that may have marks, which only the rows from `bottom` to `top` do. */
  readonly marked: Spans;
  bottom = 0;
  top = -1;
  private readonly segments: [Segment, Segment, Segment] = [new Segment(), new Segment(), new Segment()];
  private width = 0;
  private height = 0;
  private firstRow = 0;
  private lastRow = 0;
  private isAimed = false;
  private radius = NaN;
  private steepness = NaN;

  constructor(
    private readonly grid: Grid,
    tileSide: number,
    /** The texels that are worth marking. */
    private readonly open: Spans,
  ) {
    this.marks = new Float32Array(3 * tileSide * tileSide);
    this.marked = spansOf(tileSide);
  }

  /** Marks the stroke that lies between `start` and `end`. */
  mark(numbers: Float32Array, start: number, end: number, tile: Region): void {
    const { width, height } = tile;
    const radius = brushRadius(numbers[start + layout.radius] ?? 0, this.grid);
    // A soft brush is full within a quarter of its radius, and a hard one to within half a texel of it.
    const full = numbers[start + layout.tip] === hard ? radius - 0.5 : radius / 4;
    this.steepness = 1 / (radius * radius - full * full);
    this.radius = radius;
    this.width = width;
    this.height = height;
    this.isAimed = numbers[start + layout.tip] === aimed;
    this.bottom = height;
    this.top = -1;

    let before = this.segments[0];
    let own = this.segments[1];
    let after = this.segments[2];
    own.east = own.north = 0;
    this.read(after, numbers, start + layout.points, end, tile);
    for (let point = start + layout.points; point < end; point += 3) {
      const spare = before;
      before = own;
      own = after;
      after = this.read(spare, numbers, Math.min(point + 3, end - 3), end, tile);
      const { x, y, east, north, length } = own;
      if (Math.min(x, after.x) - radius >= width || Math.max(x, after.x) + radius < 0) continue;
      if (Math.min(y, after.y) - radius >= height || Math.max(y, after.y) + radius < 0) continue;
      // A gentle turn opens a sliver on its outer side. Any other wedge, or an end, may fill the disc.
      const turn = before.east * north - before.north * east;
      const sliver = (radius * Math.abs(turn)) / 2;
      const isGentle = before.east * east + before.north * north > 0;
      const hasWedge = isGentle
        ? this.findRows(own, -sliver, sliver, (-Math.sign(turn) * radius) / 2, radius / 2)
        : this.findRows(own, 0, radius, 0, radius);
      if (hasWedge) this.markPart(before, own, after, 0);
      if (length > 0 && this.findRows(own, length / 2, length / 2, 0, radius)) this.markPart(before, own, after, 1);
    }
  }

  private read(segment: Segment, numbers: Float32Array, point: number, end: number, tile: Region): Segment {
    const { scale, shift } = this.grid;
    const next = Math.min(point + 3, end - 3);
    const dx = ((numbers[next] ?? 0) - (numbers[point] ?? 0)) * scale;
    const dy = ((numbers[next + 1] ?? 0) - (numbers[point + 1] ?? 0)) * scale;
    const length = Math.sqrt(dx * dx + dy * dy);
    const perLength = 1 / (length + tiny);
    segment.x = (numbers[point] ?? 0) * scale + shift - tile.x;
    segment.y = (numbers[point + 1] ?? 0) * scale + shift - tile.y;
    segment.length = length;
    segment.east = dx * perLength;
    segment.north = dy * perLength;
    segment.pressure = numbers[point + 2] ?? 1;
    segment.pressureSlope = ((numbers[next + 2] ?? 1) - segment.pressure) * perLength;
    return segment;
  }

  /** Finds the rows in which the tile meets a box, given by its middle and half size along a segment and to its left. */
  private findRows(own: Segment, along: number, halfAlong: number, aside: number, halfAside: number): boolean {
    const east = own.length > 0 ? own.east || tiny : 1;
    const north = own.north || tiny;
    const level = Math.abs(east);
    const steep = Math.abs(north);
    const halfWidth = this.width / 2;
    const middle = halfWidth - 0.5 - own.x;
    const boxY = along * north + aside * east;
    const boxHalf = halfAlong * steep + halfAside * level + seam;
    const endsY = (along - middle * east) / north;
    const endsHalf = (halfAlong + seam + halfWidth * level) / steep;
    const sidesY = (aside + middle * north) / east;
    const sidesHalf = (halfAside + seam + halfWidth * steep) / level;
    const bottom = Math.max(boxY - boxHalf, endsY - endsHalf, sidesY - sidesHalf, -own.y) + own.y;
    const top = Math.min(boxY + boxHalf, endsY + endsHalf, sidesY + sidesHalf, this.height - 0.5 - own.y) + own.y;
    if (bottom > top) return false;
    this.firstRow = Math.ceil(bottom) | 0;
    this.lastRow = top | 0;
    return true;
  }

  /** The strip beside `own` if `strip` is 1, and the wedge at its start if it is 0. */
  private markPart(before: Segment, own: Segment, after: Segment, strip: number): void {
    const { marks, marked, open, radius, steepness, width, lastRow, isAimed } = this;
    const { x: startX, y: startY, east, north, length, pressure, pressureSlope } = own;
    const radiusSquared = radius * radius;
    const alongEast = strip * east;
    const alongNorth = strip * north;
    // Either part lies ahead of one line through the start, and behind another that crosses the segment.
    const ahead = strip ? own : before;
    const perAhead = 1 / (ahead.east || tiny);
    const perEast = 1 / (east || tiny);
    const perNorth = 1 / (north || tiny);
    // Within a radius of a corner, the direction bends toward that of the neighbour.
    const perBend = 1 / (Math.min(length, radius) + tiny);
    const bendEnd = 1 - length * perBend;

    for (let y = this.firstRow; y <= lastRow; y++) {
      const py = y - startY;
      const from = open.from[y] ?? 0;
      const to = open.to[y] ?? 0;
      if (from === to) continue;
      const middle = py * alongEast * perNorth;
      const half = strip ? radius * Math.abs(perNorth) : Math.sqrt(Math.max(radiusSquared - py * py, 0));
      const front = (-seam - py * ahead.north) * perAhead;
      const back = (strip * length + seam - py * north) * perEast;
      const left = Math.max(middle - half, perAhead > 0 ? front : -Infinity, perEast < 0 ? back : -Infinity);
      const right = Math.min(middle + half, perAhead < 0 ? front : Infinity, perEast > 0 ? back : Infinity);
      if (left > right) continue;
      const first = Math.ceil(Math.min(Math.max(left + startX, from), to)) | 0;
      const stop = Math.max(Math.min(right + startX + 1, to), 0) | 0;
      if (first >= stop) continue;
      this.bottom = Math.min(this.bottom, y);
      this.top = Math.max(this.top, y);
      marked.from[y] = marked.to[y] === 0 ? first : Math.min(first, marked.from[y] ?? 0);
      marked.to[y] = Math.max(stop, marked.to[y] ?? 0);

      for (let x = first, at = 3 * (y * width + first); x < stop; x++, at += 3) {
        const px = x - startX;
        const along = px * alongEast + py * alongNorth;
        const inside = positive((radiusSquared - px * px - py * py + along * along) * steepness);
        const level = 1 - positive(1 - inside);
        const edge = level * level;
        const coverage = edge * edge * (3 - 2 * edge) * (pressure + along * pressureSlope);
        const known = marks[at] ?? 0;
        marks[at] = known + positive(coverage - known);
        if (!isAimed) continue;
        const backward = pull * positive(1 - along * perBend);
        const onward = pull * strip * positive(bendEnd + along * perBend);
        marks[at + 1] = (marks[at + 1] ?? 0) + inside * (east + backward * before.east + onward * after.east);
        marks[at + 2] = (marks[at + 2] ?? 0) + inside * (north + backward * before.north + onward * after.north);
      }
    }
  }
}

/** `Math.max(value, 0)` without its branches, which the edge of a brush makes hard to predict. */
function positive(value: number): number {
  return 0.5 * (value + Math.abs(value));
}
