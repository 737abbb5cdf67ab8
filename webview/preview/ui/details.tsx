import type { JSX } from 'preact';
import { elevationOf } from '../../../engine/runtime/clock';
import { radians } from '../../../engine/runtime/math';
import type { Sky } from '../../../engine/runtime/sky';
import { weatherAt, type WeatherState } from '../../../engine/runtime/weather';
import type { Vec3 } from '../../../schemas/field';
import { modulo } from '../../../schemas/math';
import type { Scene } from '../../../schemas/scene';
import { inputHelp } from '../camera-input';
import type { PreviewProps } from '../storm-view';
import { timelineHelp } from './timeline';

function Rows({ title, rows }: { title: string; rows: readonly (readonly [string, string | number])[] }): JSX.Element {
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      <dl>{rows.map(([name, value]) => [<dt>{name}</dt>, <dd>{value}</dd>])}</dl>
    </section>
  );
}

const metres = (point: readonly number[]): string => `[${point.map(Math.round).join(', ')}]`;

const percent = (share: number): string => `${Math.round(100 * share)} %`;

function placeInSky(direction: Vec3): string {
  const bearing = modulo(Math.atan2(direction[0], direction[1]) / radians(1), 360);
  const elevation = elevationOf(direction);
  return `${Math.abs(elevation).toFixed(1)}° ${elevation < 0 ? 'down' : 'up'}, bearing ${bearing.toFixed(0)}°`;
}

function skyRows({ clock: { place } }: Scene, sky: Sky, { weather, rain, snow }: WeatherState): [string, string][] {
  const where: [string, string][] = place
    ? [
        ['Place', `${place.latitude}°, ${place.longitude}°`],
        ['Starting date', place.date],
      ]
    : [];
  return [
    ...where,
    ['Sun', placeInSky(sky.sun)],
    ['Moon', placeInSky(sky.moon)],
    ['Moonlight', percent(sky.moonLight)],
    ['Cloud, rain, snow', [weather.clouds.coverage, rain, snow].map(percent).join(', ')],
  ];
}

export function Details({ model, session }: PreviewProps): JSX.Element {
  const state = session.state.value;
  const camera = model.camera.value;
  const [scene, sky] = [model.scene.value, model.sky.value];
  // The counters are not signals, but they change only with a frame, and so with its report.
  const painter = state.kind === 'drawing' && state.loop.meter.report.value ? state.painter : undefined;
  const work = painter?.renderer.work;
  return (
    <aside class="details" tabIndex={0}>
      <Rows title="Controls" rows={inputHelp} />
      <Rows title="On the timeline" rows={timelineHelp} />
      {camera && (
        <Rows
          title="Camera"
          rows={[
            ['Position', metres(camera.position)],
            ['Target', metres(camera.target)],
          ]}
        />
      )}
      {scene && sky && camera && (
        <Rows
          title="Sky"
          rows={skyRows(scene, sky, weatherAt(scene, model.time.value, [camera.position[0], camera.position[1]]))}
        />
      )}
      {painter && work && (
        <Rows
          title="Work done"
          rows={[
            ['Frames', work.frames],
            ['Shape bakes', work.shapeBakes],
            ['Noise bakes', work.noiseBakes],
            ['Shader compiles', work.compiles],
            ['Ready for any edit', painter.compiles.isBehind.value ? 'not yet' : 'yes'],
          ]}
        />
      )}
    </aside>
  );
}
