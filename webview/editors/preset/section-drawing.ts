/** Draws the cross-section, with what the open curve or the ring table is about laid over it. */
import { anvilEllipse } from '../../../engine/runtime/anvil';
import { hexOf } from '../../../schemas/color';
import { evaluateCurve } from '../../../schemas/curve';
import type { Color, Vec3 } from '../../../schemas/field';
import { fingerprint } from '../../../schemas/fingerprint';
import { ProfilePainter } from '../../../schemas/paint/profile';
import type { Preset } from '../../../schemas/preset';
import type { Size } from '../../controls/size';
import { themeColor } from '../../controls/theme';
import { formatDistance } from '../form/labels';
import { columns, paintCloud, rows, sectionOf } from './section';

/** Those of the `rings` view. */
const ringHues: Color[] = [
  [1, 0.05, 0.05],
  [1, 0.35, 0.02],
  [0.9, 0.9, 0.03],
  [0.05, 0.8, 0.1],
  [0.04, 0.3, 1],
  [0.65, 0.08, 1],
];
export const ringColors = ringHues.map(hexOf);

export type Subject = keyof Preset['curves'] | 'pulse' | 'rings';

const margin = { side: 10, top: 24, bottom: 22 };

/** From body radii and shares of the cloud layer to pixels. */
interface Frame {
  context: CanvasRenderingContext2D;
  x(radii: number): number;
  y(share: number): number;
  reach: number;
}

export class SectionDrawing {
  private readonly painter = new ProfilePainter();
  private readonly cloud = new OffscreenCanvas(2 * columns, rows);
  private image?: ImageData;
  private shown = '';

  /** `cursor` is an x of the subject's curve. */
  draw(context: CanvasRenderingContext2D, size: Size, preset: Preset, subject: Subject, cursor?: number): void {
    const reach = 1.05 * (1 + preset.anvil.coverage);
    const room = { width: size.width - 2 * margin.side, height: size.height - margin.top - margin.bottom };
    if (room.width < 20 || room.height < 20) return;
    // It fills the room, and so is not to scale, but is never stretched to more than a storm's likely shape.
    const [width, height] = [Math.min(room.width, 3 * room.height), Math.min(room.height, 0.62 * room.width)];
    const base = margin.top + (room.height + height) / 2;
    const frame: Frame = {
      context,
      reach,
      x: (radii) => size.width / 2 + (radii / reach) * (width / 2),
      y: (share) => base - share * height,
    };
    this.drawCloud(frame, preset);
    drawAxes(frame, preset, size);
    if (subject === 'rings') drawRings(frame, preset);
    else if (subject === 'pulse') drawFlash(frame, preset, cursor);
    else drawCurveMarks(frame, preset, subject, cursor);
  }

  private drawCloud({ context, x, y, reach }: Frame, preset: Preset): void {
    const [key] = preset.profile.keys;
    const contents = fingerprint([preset.curves, preset.shape, preset.anvil, key]);
    if (key && contents !== this.shown) {
      this.image ??= new ImageData(2 * columns, rows);
      paintCloud(sectionOf(preset, this.painter.paint(key), reach), this.image.data);
      this.cloud.getContext('2d', { willReadFrequently: true })?.putImageData(this.image, 0, 0);
      this.shown = contents;
    }
    // Cloud is white in any theme, so it gets a sky of its own.
    const sky = context.createLinearGradient(0, y(1), 0, y(0));
    sky.addColorStop(0, '#1d3557');
    sky.addColorStop(1, '#16202e');
    context.fillStyle = sky;
    context.fillRect(x(-reach), y(1) - 4, x(reach) - x(-reach), y(0) - y(1) + 8);
    context.drawImage(this.cloud, x(-reach), y(1), x(reach) - x(-reach), y(0) - y(1));
  }
}

function drawAxes({ context, x, y, reach }: Frame, { shape }: Preset, size: Size): void {
  context.font = `10px ${getComputedStyle(context.canvas).fontFamily}`;
  context.fillStyle = themeColor('descriptionForeground', 'foreground');
  context.fillText('Section across the wind', Math.min(x(-reach), size.width / 2 - 60), y(1) - 10);
  context.textAlign = 'center';
  for (const radii of [-1, 0, 1]) {
    context.fillRect(x(radii) - 0.5, y(0) + 4, 1, 3);
    context.fillText(radii === 0 ? '0' : formatDistance(shape.radius), x(radii), y(0) + 18);
  }
}

/** A line through the storm at a local height, between two radii on either side. */
function traceSlab({ context, x, y }: Frame, { curves }: Preset, height: number, from: number, to: number): void {
  for (let step = 0; step <= 64; step++) {
    const radii = from + ((to - from) * step) / 64;
    const [bottom, top] = [curves.layerBottom, curves.layerTop].map((curve) =>
      evaluateCurve(curve, Math.abs(radii)),
    ) as [number, number];
    context.lineTo(x(radii), y(height === 1 ? top : bottom + Math.max(top - bottom, 0) * height));
  }
}

function drawCurveMarks(frame: Frame, preset: Preset, name: keyof Preset['curves'], cursor?: number): void {
  const { context, x, y, reach } = frame;
  context.strokeStyle = '#ffd866';
  context.lineWidth = 1.5;
  if (name === 'layerBottom' || name === 'layerTop') {
    context.beginPath();
    traceSlab(frame, preset, name === 'layerTop' ? 1 : 0, -reach, reach);
    context.stroke();
  }
  if (cursor === undefined) return;
  const radii = name === 'anvilFill' ? cursor * anvilEllipse(preset).axes[1] : cursor;
  context.fillStyle = '#ffd866';
  for (const side of [-1, 1]) context.fillRect(x(side * radii) - 0.5, y(1), 1, y(0) - y(1));
}

function drawRings(frame: Frame, preset: Preset): void {
  const { context, reach } = frame;
  const { rings, heightMin, heightMax, radiusScale } = preset.motion;
  const radiiOf = (end = 0): number => Math.min(Math.min(end, radiusScale) * (1 + preset.anvil.coverage), reach);
  rings.forEach(({ end }, index) => {
    for (const side of heightMax > heightMin ? [-1, 1] : []) {
      const [inner, outer] = [side * radiiOf(rings[index - 1]?.end), side * radiiOf(end)];
      context.beginPath();
      traceSlab(frame, preset, heightMin, inner, outer);
      traceSlab(frame, preset, heightMax, outer, inner);
      context.fillStyle = ringColors[index] ?? '';
      // Multiplying tints the cloud and leaves the dark sky, over which a faint wash shows the band.
      for (const [operation, alpha] of [
        ['multiply', 0.65],
        ['source-over', 0.09],
      ] as const) {
        Object.assign(context, { globalCompositeOperation: operation, globalAlpha: alpha });
        context.fill();
      }
    }
  });
}

/** The flash at the moment under the pointer, or else at its brightest. */
function drawFlash({ context, x, y }: Frame, { lightning: { flash, pulse } }: Preset, cursor?: number): void {
  const level = cursor === undefined ? Math.max(...pulse.map((key) => key[1])) : evaluateCurve(pulse, cursor);
  const glow = (extent: Vec3, scale: number, { color, intensity }: { color: Color; intensity: number }): void => {
    context.save();
    context.translate(x(flash.center[1]), y(flash.center[2]));
    context.scale((x(extent[1]) - x(0)) * scale, (y(0) - y(extent[2])) * scale);
    const light = context.createRadialGradient(0, 0, 0, 0, 0, 1);
    light.addColorStop(0, hexOf(color));
    light.addColorStop(1, `${hexOf(color)}00`);
    context.globalAlpha = 1 - Math.exp(-3 * level * intensity);
    context.fillStyle = light;
    context.fillRect(-1, -1, 2, 2);
    context.restore();
  };
  // Night, so that the flash shows.
  context.globalCompositeOperation = 'source-atop';
  context.fillStyle = '#0b1020b0';
  context.fillRect(0, y(1) - 4, context.canvas.width, y(0) - y(1) + 8);
  glow(flash.haloExtent, 1, flash.halo);
  glow(flash.extent, 1, flash.body);
  glow(flash.extent, 0.4, flash.core);
}
