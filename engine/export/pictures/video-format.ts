import { mapAhead } from '../ahead';
import { exportFormat, splitName, type ExportContext, type Patch } from '../format';
import { numberOption, type ExportOption } from '../options';
import { timeOptions } from '../sequence';
import { frameRequestOf, shotOptions, sizeOption } from './shot';

const anySize = sizeOption(8192);
const size: ExportOption<[number, number]> = {
  ...anySize,
  parse(label, text) {
    const sides = anySize.parse(label, text);
    if (sides.some((side) => side % 2 !== 0)) throw new Error(`${label} must be even on both sides, as video is.`);
    return sides;
  },
};

export const videoFormat = exportFormat({
  title: 'Video',
  description: 'Converged frames at a fixed time step, for review',
  extensions: ['.mp4', '.webm'],
  timing: 'moment',
  options: {
    seconds: numberOption({ title: 'Length', description: 'Seconds of video', default: 5, range: [0.01, 600] }),
    fps: numberOption({ ...timeOptions.fps, default: 30, range: [1, 240] }),
    ...shotOptions,
    size,
  },
  files(job) {
    const { seconds, fps } = job.options;
    const first = Math.round(job.time * fps);
    const count = Math.max(Math.round(seconds * fps), 1);
    const frames = { first, last: first + count - 1, fps };
    const opening = frameRequestOf({ ...job, frames });
    const { width, height } = opening;
    const patches: Patch[] = [];

    function pictures({ renderer, signal, progress }: ExportContext): AsyncIterable<Uint8Array> {
      return mapAhead(Array(count).keys(), 2, (index) => {
        const request = frameRequestOf({ ...job, frames, time: (first + index) / fps });
        const onProgress = (share: number): void => progress((index + share) / count);
        return renderer.renderStill(request, 'display', { signal, onProgress });
      });
    }
    function chunks(context: ExportContext): AsyncIterable<Uint8Array> {
      if (!context.encodeVideo) throw new Error('Video needs the encoders of a browser.');
      const settings = { extension: splitName(job.name)[1], width, height, fps, frameCount: count };
      return context.encodeVideo(settings, pictures(context), patches);
    }
    return [{ name: job.name, chunks, patches: () => patches, still: [{ ...opening, isStill: true }, 'display'] }];
  },
});
