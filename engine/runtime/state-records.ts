/** The state of a scene as it is reported, by `simulate` and beside exported frames. */
import type { Vec2 } from '../../schemas/field';
import type { Scene } from '../../schemas/scene';
import { skyAt } from './sky';
import type { StormState } from './storm-state';
import { weatherAt } from './weather';

/** One for each storm, with the sky and weather where it is. A scene without storms gets one for its origin. */
export function stateRecords(scene: Scene, storms: StormState[], time: number): object[] {
  const { hour, sun, moon, moonLight } = skyAt(scene, time);
  const sky = { hour, sun, moon, moonLight };
  const weatherOver = (position: Vec2): object => {
    const { weather, rain, snow, wetness, snowCover } = weatherAt(scene, time, position);
    return { coverage: weather.clouds.coverage, rain, snow, wetness, snowCover };
  };
  if (storms.length === 0) return [{ time, event: 'state', storm: null, sky, weather: weatherOver([0, 0]) }];
  return storms.map(({ id, position, velocity, lifecycle, formation, motion, profile, lightning }) => {
    const weather = weatherOver(position);
    return {
      time,
      event: 'state',
      storm: id,
      position,
      velocity,
      lifecycle,
      formation,
      motion,
      profile,
      lightning,
      sky,
      weather,
    };
  });
}
