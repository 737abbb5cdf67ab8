/** What lies under a map's handles: the land, clouds, grid, storms' footprints, the cameras' views and paths, and the sun. */
import { anvilEllipse, hasAnvil, plumeOutline } from '../../../engine/runtime/anvil';
import { radians } from '../../../engine/runtime/math';
import { skyAt } from '../../../engine/runtime/sky';
import { steered } from '../../../engine/runtime/steering';
import { terrainOf, type Terrain } from '../../../engine/runtime/terrain';
import type { Vec2 } from '../../../schemas/field';
import type { Scene, SceneCamera, StormPlacement } from '../../../schemas/scene';
import { cameraAt } from '../../../schemas/scene/camera-path';
import type { Size } from '../../controls/size';
import { themeColor } from '../../controls/theme';
import { formatDistance } from '../form/labels';
import { drawClouds } from './map-clouds';
import { pixelOf, placeOf, roundStep, type MapView } from './map-view';

/** The shape of the picture for which a camera's wedge is drawn. */
const aspect = 16 / 9;

export function drawMap(
  context: CanvasRenderingContext2D,
  size: Size,
  view: MapView,
  scene: Scene,
  openCamera: number,
): void {
  context.font = `10px ${getComputedStyle(context.canvas).fontFamily}`;
  drawRelief(context, size, view, scene);
  drawClouds(context, size, view, scene);
  drawGrid(context, size, view);
  const at = (place: Vec2, turn: number, metres: number, draw: () => void): void => {
    context.save();
    context.translate(...pixelOf(view, size, place));
    context.rotate(turn);
    context.scale(metres / view.metresPerPixel, metres / view.metresPerPixel);
    context.lineWidth = view.metresPerPixel / metres;
    draw();
    context.restore();
  };
  for (const storm of scene.storms) {
    const { windDegrees, radius } = steered(storm.preset).shape;
    at(storm.position, radians(windDegrees - 90), radius, () => drawFootprint(context, storm));
  }
  scene.cameras.forEach((camera, index) => {
    const [east, north] = [camera.target[0] - camera.position[0], camera.target[1] - camera.position[1]];
    const reach = index === openCamera ? Math.hypot(east, north) : 36 * view.metresPerPixel;
    if (reach > 0)
      at([camera.position[0], camera.position[1]], Math.atan2(-north, east), reach, () => drawWedge(context, camera));
    drawPath(context, size, view, camera);
  });
  drawCompass(context, size, scene);
}

const reliefPixels = 4;
let relief: { terrain: Terrain; shown: string; picture: OffscreenCanvas } | undefined;

/** Slopes lit from the north-west, as light and shade over the theme's background. */
function drawRelief(context: CanvasRenderingContext2D, size: Size, view: MapView, scene: Scene): void {
  const terrain = terrainOf(scene);
  if (!terrain.field) return;
  const [width, height] = [Math.ceil(size.width / reliefPixels), Math.ceil(size.height / reliefPixels)];
  const shown = JSON.stringify([size, view]);
  if (relief?.terrain !== terrain || relief.shown !== shown) {
    const image = new ImageData(width, height);
    const heights = Float32Array.from(
      { length: width * height },
      (_, index) =>
        terrain.heightAt(
          ...placeOf(view, size, [(index % width) * reliefPixels, Math.floor(index / width) * reliefPixels]),
        ) ?? 0,
    );
    for (let index = width + 1; index < heights.length; index++) {
      const rise = index % width === 0 ? 0 : (heights[index] ?? 0) - (heights[index - width - 1] ?? 0);
      image.data.fill(rise > 0 ? 255 : 0, 4 * index, 4 * index + 3);
      image.data[4 * index + 3] = 34 * Math.tanh((8 * Math.abs(rise)) / (reliefPixels * view.metresPerPixel));
    }
    relief = { terrain, shown, picture: new OffscreenCanvas(width, height) };
    relief.picture.getContext('2d')?.putImageData(image, 0, 0);
  }
  context.drawImage(relief.picture, 0, 0, width * reliefPixels, height * reliefPixels);
}

function drawPath(context: CanvasRenderingContext2D, size: Size, view: MapView, camera: SceneCamera): void {
  const times = [0, ...camera.keys.map(({ time }) => time)].sort((a, b) => a - b);
  const steps = Math.ceil(200 / times.length);
  context.beginPath();
  times.slice(1).forEach((end, index) => {
    for (let step = 0; step <= steps; step++) {
      const time = end + ((times[index] ?? 0) - end) * (1 - step / steps);
      context.lineTo(...pixelOf(view, size, cameraAt(camera, time).position));
    }
  });
  context.strokeStyle = themeColor('charts.yellow');
  context.stroke();
}

/** The sky as a disc, with the sun where it stands at time 0: overhead in the middle, and hollow once it has set. */
function drawCompass(context: CanvasRenderingContext2D, { width }: Size, scene: Scene): void {
  const [x, y, radius] = [width - 30, 38, 18];
  const [east, north, up] = skyAt(scene, 0).sun;
  context.fillStyle = context.strokeStyle = themeColor('descriptionForeground', 'foreground');
  context.textAlign = 'center';
  context.fillText('N', x, y - radius - 6);
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.stroke();
  context.beginPath();
  context.arc(x + radius * east, y - radius * north, 4, 0, 2 * Math.PI);
  context.fillStyle = context.strokeStyle = themeColor('charts.yellow');
  context.stroke();
  if (up > 0) context.fill();
}

function drawGrid(context: CanvasRenderingContext2D, size: Size, view: MapView): void {
  const step = roundStep(56 * view.metresPerPixel);
  const [[west, north], [east, south]] = [placeOf(view, size, [0, 0]), placeOf(view, size, [size.width, size.height])];
  context.fillStyle = themeColor('descriptionForeground', 'foreground');
  const line = (metres: number, box: [number, number, number, number], label: Vec2): void => {
    context.globalAlpha = metres === 0 ? 0.4 : 0.13;
    context.fillRect(...box);
    context.globalAlpha = 1;
    context.fillText(formatDistance(metres), ...label);
  };
  for (let count = Math.ceil(west / step); count * step < east; count++) {
    const x = Math.round(pixelOf(view, size, [count * step, 0])[0]);
    line(count * step, [x, 0, 1, size.height], [x + 3, size.height - 4]);
  }
  for (let count = Math.ceil(south / step); count * step < north; count++) {
    const y = Math.round(pixelOf(view, size, [0, count * step])[1]);
    line(count * step, [0, y, size.width, 1], [4, y < size.height - 16 ? y - 3 : -10]);
  }
}

/** In body radii, with x downwind. A storm that starts hidden is only an outline. */
function drawFootprint(context: CanvasRenderingContext2D, { preset, state }: StormPlacement): void {
  context.fillStyle = context.strokeStyle = themeColor('foreground');
  if (state === 'hidden') context.setLineDash([4 * context.lineWidth, 4 * context.lineWidth]);
  const oval = (center: number, upwind: number, downwind: number, across: number, alpha: number): void => {
    context.beginPath();
    context.ellipse(center, 0, downwind, across, 0, -Math.PI / 2, Math.PI / 2);
    context.ellipse(center, 0, upwind, across, 0, Math.PI / 2, -Math.PI / 2);
    context.globalAlpha = state === 'hidden' ? 0 : alpha;
    context.fill();
    context.globalAlpha = 2.5 * alpha;
    context.stroke();
  };
  if (hasAnvil(preset)) {
    const { center, axes } = anvilEllipse(preset);
    const { length } = plumeOutline(preset);
    if (length > 0) oval(center, axes[0], axes[0] + length, axes[1], 0.04);
    oval(center, axes[0], axes[0], axes[1], 0.11);
  }
  oval(0, 1, 1, 1, 0.26);
}

/** Out to 1, along x. */
function drawWedge(context: CanvasRenderingContext2D, { fovDegrees }: SceneCamera): void {
  const half = Math.atan(aspect * Math.tan(radians(fovDegrees) / 2));
  context.beginPath();
  context.moveTo(0, 0);
  context.arc(0, 0, 1, -half, half);
  context.fillStyle = themeColor('charts.yellow');
  context.globalAlpha = 0.13;
  context.fill();
}
