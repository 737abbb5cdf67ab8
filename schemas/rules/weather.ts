import { setting } from '../load/fixes';
import type { Scene } from '../scene';
import { fallingCoverage, type Weather } from '../weather';
import type { Flag } from './rule';
import { flagUnused } from './unused';

export function checkWeather(weather: Weather, flag: Flag): void {
  const { coverage } = weather.clouds;
  for (const name of ['rain', 'snow'] as const) {
    if (weather[name].intensity === 0 || coverage > fallingCoverage[0]) continue;
    flag(
      'nothing-falls',
      [`${name}.intensity`],
      `No ${name} falls, because "clouds.coverage" is ${coverage}. It must be above ${fallingCoverage[0]}.`,
      ['clouds.coverage'],
      { fixes: [setting('clouds.coverage', 1)] },
    );
  }
}

export function checkWeatherChanges({ weather }: Scene, flag: Flag): void {
  weather.forEach(({ front }, index) => {
    if (front) flagUnused(`weather.${index}`, ['blendSeconds'], 'the width and speed of its front set the pace', flag);
  });
}
