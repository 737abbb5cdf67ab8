/** Pictures of a profile's surfaces. */
import { evaluateCurve } from '../../../schemas/curve';
import { clamp } from '../../../schemas/math';
import type { ProfileSurfaces } from '../../../schemas/paint/profile';
import { defaultPreset } from '../../../schemas/preset';
import { profileSide } from '../../../schemas/profile';
import { themeColor } from '../../controls/theme';
import { fitCanvas } from '../paint/raster';

export type CompositePart = 'body' | 'anvil';

const last = profileSide - 1;
const picture = new ImageData(profileSide, profileSide);
const section = new ImageData(144, 64);
/** In body radii: how far the cross-section reaches from the axis. */
const sectionReach = 1.6;
const otherPartShown = 0.2;

/** The texel nearest to a place on a surface. */
export function densityAt(surface: Float32Array, x: number, y: number): number {
  return surface[Math.round(clamp(y, 0, 1) * last) * profileSide + Math.round(clamp(x, 0, 1) * last)] ?? 0;
}

export function drawSurface(context: CanvasRenderingContext2D, surface: Float32Array, isDownward: boolean): void {
  const { data } = picture;
  for (let row = 0, at = 3; row < profileSide; row++) {
    const start = (isDownward ? row : last - row) * profileSide;
    for (let x = 0; x < profileSide; x++, at += 4) data[at] = 255 * (surface[start + x] ?? 0);
  }
  showAsCloud(context, picture);
}

/** A cut through the axis of the default storm, before any noise. The part that is not asked for is faint. */
export function drawComposite(
  context: CanvasRenderingContext2D,
  { top, anvil, bottom }: ProfileSurfaces,
  part: CompositePart,
): void {
  const { data, width, height } = section;
  const { profileCoordinate, bottomSoftness } = defaultPreset.curves;
  const [bodyShown, anvilShown] = part === 'body' ? [1, otherPartShown] : [otherPartShown, 1];
  for (let x = 0; x < width / 2; x++) {
    const radius = sectionReach * (1 - (2 * x + 1) / width);
    const [column, softness] = [evaluateCurve(profileCoordinate, radius), evaluateCurve(bottomSoftness, radius)];
    const bodyEdge = bodyShown * clamp((1 - radius) / 0.05, 0, 1);
    const anvilEdge = anvilShown * clamp((sectionReach - radius) / 0.4, 0, 1);
    for (let row = 0; row < height; row++) {
      const depth = (row + 0.5) / height;
      const body = bodyEdge * densityAt(top, column, 1 - depth) * densityAt(bottom, softness, 1 - depth);
      const density = 255 * Math.max(body, anvilEdge * densityAt(anvil, column, depth));
      data[4 * (row * width + x) + 3] = data[4 * (row * width + width - 1 - x) + 3] = density;
    }
  }
  showAsCloud(context, section);
}

/** The alpha of the picture, in the colour of the theme's text. */
function showAsCloud(context: CanvasRenderingContext2D, mask: ImageData): void {
  fitCanvas(context, mask);
  context.putImageData(mask, 0, 0);
  context.globalCompositeOperation = 'source-in';
  context.fillStyle = themeColor('editor.foreground');
  context.fillRect(0, 0, mask.width, mask.height);
}
