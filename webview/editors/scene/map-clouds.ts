/** The placed and scattered clouds on the map. There may be 100,000, so they are drawn, and have no handles. */
import { cloudFieldOf } from '../../../engine/runtime/field/cloud-field';
import type { Vec2 } from '../../../schemas/field';
import type { Scene } from '../../../schemas/scene';
import type { Size } from '../../controls/size';
import { themeColor } from '../../controls/theme';
import { pixelOf, type MapView } from './map-view';

/** A smaller cloud is drawn as a square, which is many times quicker. */
const leastRoundPixels = 2.5;
/** How far from a placed cloud a press still takes it. */
const slackPixels = 4;

export function drawClouds(context: CanvasRenderingContext2D, size: Size, view: MapView, scene: Scene): void {
  const { footprints, placed, count } = cloudFieldOf(scene);
  const [originX, originY] = pixelOf(view, size, [0, 0]);
  const scale = 1 / view.metresPerPixel;
  const draw = (first: number, end: number, leastRadius: number): void => {
    for (let index = first; index < end; index++) {
      const x = originX + scale * (footprints[3 * index] as number);
      const y = originY - scale * (footprints[3 * index + 1] as number);
      const radius = Math.max(0.5 * scale * (footprints[3 * index + 2] as number), leastRadius);
      if (x < -radius || y < -radius || x > size.width + radius || y > size.height + radius) continue;
      if (radius < leastRoundPixels) {
        context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
        continue;
      }
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
    }
  };
  context.save();
  context.fillStyle = context.strokeStyle = themeColor('foreground');
  context.globalAlpha = 0.12;
  draw(placed, count, 0);
  const { field } = scene.clouds;
  if (field) {
    const [x, y] = pixelOf(view, size, field.center);
    const side = scale * field.extent;
    context.globalAlpha = 0.4;
    context.setLineDash([6, 4]);
    context.strokeRect(x - side / 2, y - side / 2, side, side);
  }
  context.fillStyle = themeColor('charts.green');
  context.globalAlpha = 0.5;
  draw(0, placed, 1);
  context.restore();
}

/** The index of the placed cloud under a place, or -1. Of several, the one whose middle is nearest. */
export function placedCloudAt(scene: Scene, view: MapView, [x, y]: Vec2): number {
  const { footprints, placed } = cloudFieldOf(scene);
  let [found, least] = [-1, Infinity];
  for (let index = 0; index < placed; index++) {
    const distance = Math.hypot((footprints[3 * index] as number) - x, (footprints[3 * index + 1] as number) - y);
    const reach = 0.5 * (footprints[3 * index + 2] as number) + slackPixels * view.metresPerPixel;
    if (distance < Math.min(reach, least)) [found, least] = [index, distance];
  }
  return found;
}
