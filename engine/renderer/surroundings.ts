import type { Vec2 } from '../../schemas/field';
import { hasDeck } from '../runtime/deck-band';
import { cloudFieldOf, type CloudField } from '../runtime/field/cloud-field';
import { lightsOf, type Lights } from '../runtime/lights';
import { skyAt, type Sky } from '../runtime/sky';
import { terrainOf, type SceneTerrain } from '../runtime/terrain';
import { angleBetween } from '../runtime/vector';
import { weatherAt, type WeatherState } from '../runtime/weather';
import type { FrameRequest } from './frame-request';

/** The world around the storms at the time of a frame, and how it has changed since the previous one. */
export interface Surroundings {
  sky: Sky;
  /** At the camera. */
  conditions: WeatherState;
  lights: Lights;
  terrain: SceneTerrain;
  hasDeck: boolean;
  field: CloudField;
  /** Whether there is a deck, or any cloud in the field. */
  hasCloudscape: boolean;
  /** Radians that the sky has turned, and that the key light has. */
  skyTurned: number;
  keyTurned: number;
  /** Metres that the deck has drifted. */
  drifted: Vec2;
  hasWeatherChanged: boolean;
}

export function surroundingsAfter(
  before: Surroundings | undefined,
  { scene, time, camera }: FrameRequest,
): Surroundings {
  const sky = skyAt(scene, time);
  const conditions = weatherAt(scene, time, [camera.position[0], camera.position[1]]);
  const { weather, drift } = conditions;
  const lights = lightsOf(sky, weather, scene.exposure);
  const was = before ?? { sky, conditions, lights };
  const [isDecked, field] = [hasDeck(scene, conditions), cloudFieldOf(scene)];
  return {
    sky,
    conditions,
    lights,
    terrain: terrainOf(scene),
    hasDeck: isDecked,
    field,
    hasCloudscape: isDecked || field.count > 0,
    skyTurned: Math.max(angleBetween(sky.sun, was.sky.sun), angleBetween(sky.moon, was.sky.moon)),
    keyTurned: angleBetween(lights.key.direction, was.lights.key.direction),
    drifted: [drift[0] - was.conditions.drift[0], drift[1] - was.conditions.drift[1]],
    hasWeatherChanged:
      conditions.wetness !== was.conditions.wetness ||
      conditions.snowCover !== was.conditions.snowCover ||
      (weather !== was.conditions.weather && JSON.stringify(weather) !== JSON.stringify(was.conditions.weather)),
  };
}
