/** Which part of the world a map shows, and how that lies on screen. North is up. */
import { anvilRadius } from '../../../engine/runtime/anvil';
import { cloudFieldOf } from '../../../engine/runtime/field/cloud-field';
import { boxAround } from '../../../engine/runtime/storm-extent';
import type { Vec2, Vec3 } from '../../../schemas/field';
import { clamp } from '../../../schemas/math';
import type { Scene } from '../../../schemas/scene';
import type { Size } from '../../controls/size';
import { handlesOf } from './map-handles';

export interface MapView {
  center: Vec2;
  metresPerPixel: number;
}

const paddingPixels = 34;
const withinZoom = (metresPerPixel: number): number => clamp(metresPerPixel, 0.5, 20_000);

export function pixelOf({ center, metresPerPixel }: MapView, { width, height }: Size, [x, y]: Vec2 | Vec3): Vec2 {
  return [width / 2 + (x - center[0]) / metresPerPixel, height / 2 - (y - center[1]) / metresPerPixel];
}

export function placeOf({ center, metresPerPixel }: MapView, { width, height }: Size, [x, y]: Vec2): Vec2 {
  return [center[0] + (x - width / 2) * metresPerPixel, center[1] - (y - height / 2) * metresPerPixel];
}

export function panned({ center, metresPerPixel }: MapView, [right, down]: Vec2): MapView {
  return { center: [center[0] - right * metresPerPixel, center[1] + down * metresPerPixel], metresPerPixel };
}

/** The place stays where it is on screen. */
export function zoomed(view: MapView, factor: number, place = view.center): MapView {
  const metresPerPixel = withinZoom(view.metresPerPixel * factor);
  const share = metresPerPixel / view.metresPerPixel;
  return {
    center: place.map((part, axis) => part + ((view.center[axis] ?? 0) - part) * share) as Vec2,
    metresPerPixel,
  };
}

/** Shows every handle, anvil and placed cloud. */
export function fitted(scene: Scene, { width, height }: Size): MapView {
  const corners = scene.storms.flatMap(({ position: [x, y], preset }) =>
    [-1, 1].map((side): Vec3 => [x + side * anvilRadius(preset), y + side * anvilRadius(preset), 0]),
  );
  const points = [...corners, ...placedCorners(scene), ...handlesOf(scene).map(({ place }): Vec3 => [...place, 0])];
  const { low, high } = boxAround(points.length > 0 ? points : [[0, 0, 0]]);
  const needs = [width, height].map(
    (pixels, axis) => Math.max((high[axis] ?? 0) - (low[axis] ?? 0), 20_000) / Math.max(pixels - 2 * paddingPixels, 40),
  );
  return { center: [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2], metresPerPixel: withinZoom(Math.max(...needs)) };
}

function placedCorners(scene: Scene): Vec3[] {
  const { footprints, placed } = cloudFieldOf(scene);
  const corner = (choose: (a: number, b: number) => number): Vec3 => {
    let [x = 0, y = 0] = footprints;
    for (let at = 0; at < 3 * placed; at += 3)
      [x, y] = [choose(x, footprints[at] as number), choose(y, footprints[at + 1] as number)];
    return [x, y, 0];
  };
  return placed > 0 ? [corner(Math.min), corner(Math.max)] : [];
}

/** The least of 1, 2, 5, 10, 20… that is at least this. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}
