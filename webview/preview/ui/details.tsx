import type { JSX } from 'preact';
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

export function Details({ model, session }: PreviewProps): JSX.Element {
  const state = session.state.value;
  const camera = model.viewpoint.value?.camera;
  // The counters are not signals, but they change only with a frame, and so with its report.
  const work = state.kind === 'drawing' && state.loop.meter.report.value ? state.painter.renderer.work : undefined;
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
      {work && (
        <Rows
          title="Work done"
          rows={[
            ['Frames', work.frames],
            ['Shape bakes', work.shapeBakes],
            ['Noise bakes', work.noiseBakes],
            ['Shader compiles', work.compiles],
          ]}
        />
      )}
    </aside>
  );
}
