// The rain and the snow that fall around the camera, as values for the shader's `Fall`.
import type { Vec3 } from '../../schemas/field';
import { ease } from '../../schemas/math';
import { growthOf } from '../runtime/growth';
import { fromRainCore } from '../runtime/rain';
import { localFromWorld } from '../runtime/storm-extent';
import { scale, subtract } from '../runtime/vector';
import type { Frame, StormFrame } from './frame';
import type { Struct } from './gpu/struct-buffer';

/** `sides` are those of the three boxes in metres, `exposure` is seconds, and `count` is at an intensity of 1. */
const kinds = {
  rain: { sides: [4, 11, 30], count: 42_000, exposure: 1 / 50, opacity: 0.3, forward: 0.8, flutter: 0 },
  snow: { sides: [5, 13, 34], count: 60_000, exposure: 1 / 160, opacity: 0.95, forward: 0.2, flutter: 0.12 },
};
const speedShares = [0.8, 0.93, 1.07, 1.2];
/** The wind near the ground, as a share of that at the deck. */
const lowWind = 0.22;
/** Extinction per metre of a storm's rain that is as heavy as an intensity of 1. */
const heavyRain = 9e-4;

export interface Fall extends Struct {
  count: number;
}

export function fallsOf({ request, surroundings, storms }: Omit<Frame, 'falls'>): Fall[] {
  // Streaks that hang before the lens have no place in a skybox.
  if (request.view !== 'final' || request.isPanorama) return [];
  const { time, camera } = request;
  const { conditions } = surroundings;
  const { weather, drift } = conditions;
  const underDeck = ease((weather.clouds.altitude + 200 - camera.position[2]) / 200);
  const intensities = {
    rain: Math.min(
      Math.max(conditions.rain * underDeck, ...storms.map((storm) => stormRainAt(storm, camera.position))),
      1,
    ),
    snow: conditions.snow * underDeck,
  };
  return (['rain', 'snow'] as const).flatMap((name) => {
    const { sides, count, exposure, ...look } = kinds[name];
    const { speed, size } = weather[name];
    if (intensities[name] <= 0) return [];
    const boxes = sides.flatMap((side) =>
      speedShares.map((share) => {
        const moved: Vec3 = [(lowWind * drift[0]) / share, (lowWind * drift[1]) / share, -share * speed * time];
        return [...subtract(moved, camera.position).map((metres) => (metres / side) % 1), side];
      }),
    );
    const [east, north] = weather.clouds.wind;
    const streak = scale([lowWind * east, lowWind * north, -speed], exposure);
    return { ...look, boxes, streak, size: size / 1000, clock: time % 5, count: count * intensities[name] };
  });
}

function stormRainAt({ model: { preset, parts }, state }: StormFrame, point: Vec3): number {
  const { rain } = parts;
  if (!rain) return 0;
  const [x, y, z] = localFromWorld(preset, subtract(point, [...state.position, 0]));
  const out = fromRainCore(rain, x, y, z) / rain.radius;
  const heaviness = (rain.extinction / heavyRain) * growthOf('rain', state.lifecycle);
  return heaviness * ease((1 - out) / 0.55) * ease((1 - z / rain.top) / 0.3);
}
