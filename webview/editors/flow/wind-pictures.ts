/** The three ways to look at a layer. */
import type { Vec3 } from '../../../schemas/field';
import type { Size } from '../../controls/size';
import { themeColor } from '../../controls/theme';
import { fitCanvas } from '../paint/raster';
import { windAt, type Wind } from './flow-model';

/** Slower than this is not worth a mark. */
const leastSpeed = 0.02;
const pixelsPerArrow = 24;
const mostArrowsAcross = 24;
const pixelsPerStreak = 14;
const mostStreaksAcross = 36;
const streakSteps = 7;
/** How far a streak goes in its life at full speed, as a share of the side. */
const streakTravel = 0.25;
const streakSeconds = 2;
const velocity: Vec3 = [0, 0, 0];

/** Draws the texels as they are, with north up. It converts only what has changed since it last drew. */
export function rawColors(): (context: CanvasRenderingContext2D, wind: Wind) => void {
  let shown: { texels: Float32Array; picture: ImageData } | undefined;
  return (context, { texels, changed, side }) => {
    const isNew = shown?.texels !== texels;
    if (!shown || isNew) shown = { texels, picture: new ImageData(side, side) };
    const region = fitCanvas(context, shown.picture) || isNew ? { x: 0, y: 0, width: side, height: side } : changed;
    if (!region) return;
    const { x, y, width, height } = region;
    const bytes = new Uint8Array(shown.picture.data.buffer);
    for (let row = y; row < y + height; row++) {
      writeBytes(texels, 4 * (row * side + x), bytes, 4 * ((side - 1 - row) * side + x), 4 * width);
    }
    context.putImageData(shown.picture, 0, 0, x, side - y - height, width, height);
  };
}

function writeBytes(values: Float32Array, from: number, bytes: Uint8Array, to: number, count: number): void {
  for (let at = 0; at < count; at++) bytes[to + at] = 255 * (values[from + at] ?? 0) + 0.5;
}

/** An arrow for the level part of the wind. Rising air is a dot, and sinking air a cross, as if seen from above. */
export function drawArrows(context: CanvasRenderingContext2D, { width, height }: Size, wind: Wind): void {
  const across = Math.min(Math.round(width / pixelsPerArrow), mostArrowsAcross);
  const cell = width / across;
  const dots = new Path2D();
  for (let index = 0; index < across * across; index++) {
    const [u, v] = [((index % across) + 0.5) / across, (Math.floor(index / across) + 0.5) / across];
    const [east, north, up] = windAt(wind, u, v, velocity);
    const [x, y, level] = [u * width, (1 - v) * height, Math.sqrt(east * east + north * north)];
    if (Math.max(level, Math.abs(up)) < leastSpeed) continue;
    if (Math.abs(up) > level) {
      const radius = 0.2 * cell * Math.sqrt(Math.abs(up));
      if (up > 0) dots.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, radius);
      else [radius, -radius].forEach((slant) => line(context, x - radius, y - slant, x + radius, y + slant));
      continue;
    }
    // The root of the speed keeps the first faint stroke readable.
    const scale = (0.45 * cell) / Math.sqrt(level);
    const [dx, dy] = [east * scale, -north * scale];
    const [tipX, tipY] = [x + dx, y + dy];
    line(context, x - dx, y - dy, tipX, tipY);
    line(context, tipX - 0.6 * dx - 0.4 * dy, tipY - 0.6 * dy + 0.4 * dx, tipX, tipY);
    context.lineTo(tipX - 0.6 * dx + 0.4 * dy, tipY - 0.6 * dy - 0.4 * dx);
  }
  context.strokeStyle = context.fillStyle = themeColor('editor.foreground');
  context.stroke();
  context.fill(dots);
}

/** Streaks that drift with the wind. Each is traced afresh from a fixed seed, so the picture depends on the time alone. */
export function drawStreaks(
  context: CanvasRenderingContext2D,
  { width, height }: Size,
  wind: Wind,
  seconds: number,
): void {
  context.strokeStyle = themeColor('editor.foreground');
  context.lineWidth = 1.25;
  const count = Math.min(width / pixelsPerStreak, mostStreaksAcross) ** 2;
  for (let index = 0; index < count; index++) {
    // Multiples of irrational numbers scatter evenly without forming rows.
    let [u, v] = [(index * 0.754878) % 1, (index * 0.56984) % 1];
    if (Math.hypot(...windAt(wind, u, v, velocity)) < leastSpeed) continue;
    const age = (seconds / streakSeconds + index * 0.618034) % 1;
    context.globalAlpha = Math.sin(Math.PI * age);
    context.beginPath();
    for (let step = -streakSteps; step <= streakSteps; step++) {
      if (step >= 0) context.lineTo(u * width, (1 - v) * height);
      const [east, north] = windAt(wind, u, v, velocity);
      const stride = (streakTravel * (step < 0 ? age : 0.35)) / streakSteps;
      [u, v] = [u + stride * east, v + stride * north];
    }
    context.stroke();
  }
}

function line(context: CanvasRenderingContext2D, fromX: number, fromY: number, toX: number, toY: number): void {
  context.moveTo(fromX, fromY);
  context.lineTo(toX, toY);
}
