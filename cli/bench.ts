import { timeLiveRun } from '../engine/bench/live-run';
import { psnr } from '../engine/bench/statistics';
import { pngChunks } from '../engine/export/png';
import { frameShape } from '../engine/renderer/frame-shape';
import { qualities } from '../engine/renderer/quality';
import type { FrameRequest } from '../engine/renderer/renderer';
import { parseArguments } from './arguments';
import { exitCodes, type Command } from './command';
import { withGpu, type GpuSession } from './gpu';
import { pictureOptions, pictureRequest, pictureUsage } from './picture-options';
import { DiskFolder } from './write-whole';
import { nodeZlib } from './zlib';

interface Figures {
  adapter: string;
  frameMs: number;
  p99Ms: number;
  gpuMs?: number;
  wallMs: number;
  scriptMs: number;
  passes: Record<string, number>;
  raysPerFrame: number;
  gpuBytes: number;
  /** Against `reference`: the run's last frame, and a converged picture from where the run starts. */
  psnr: number;
  convergedPsnr: number;
}

export const bench: Command = {
  usage: `stormwright bench ASSET [--json] [--save DIR] [OPTIONS]
  Times the live path at 60 steps a second, with the storm turning and the camera orbiting at 10° a second.
  --json     Print the figures as JSON
  --save     A folder for live.png, the run's last frame, and reference.png, the same instant at reference quality
${pictureUsage}`,

  async run(args) {
    const { values, positionals } = parseArguments(args, {
      ...pictureOptions,
      json: { type: 'boolean' },
      save: { type: 'string' },
    });
    const request = await pictureRequest(positionals, values);
    const folder = values.save === undefined ? undefined : new DiskFolder(values.save);
    const { figures, pictures } = await withGpu((session) => session.checked(() => measure(session, request)));
    if (folder !== undefined) {
      for (const [name, pixels] of Object.entries(pictures)) {
        await folder.write(`${name}.png`, pngChunks({ ...request, channels: 4, depth: 8 }, [pixels], nodeZlib));
      }
    }
    console.log(values.json ? JSON.stringify(figures, (_, value: unknown) => rounded(value)) : table(figures));
    return exitCodes.fine;
  },
};

async function measure(
  { device, renderer, adapterName, isSoftware }: GpuSession,
  request: FrameRequest,
): Promise<{ figures: Figures; pictures: Record<string, Uint8Array<ArrayBuffer>> }> {
  const length =
    isSoftware || request.quality === 'reference' ? { warmUp: 16, frames: 32 } : { warmUp: 120, frames: 600 };
  const { lastRequest, lastPicture: live, ...times } = await timeLiveRun(device, renderer, request, length);
  const { gpuBytes } = renderer;
  console.error('Drawing the reference pictures');
  const reference = await renderer.renderStill({ ...lastRequest, quality: 'reference' });
  const converged = await renderer.renderStill(request);
  const convergedReference = await renderer.renderStill({ ...request, quality: 'reference' });
  const [across, down] = frameShape(request.width, request.height, qualities[request.quality]).blocks;
  const scores = { psnr: psnr(live, reference), convergedPsnr: psnr(converged, convergedReference) };
  return {
    figures: { adapter: adapterName, ...times, raysPerFrame: across * down, gpuBytes, ...scores },
    pictures: { live, reference },
  };
}

function rounded(value: unknown): unknown {
  return typeof value === 'number' ? Number(value.toFixed(4)) : value;
}

function table(figures: Figures): string {
  const ms = (value: number): string => `${value.toFixed(3)} ms`;
  const rows: [string, string][] = [
    ['Frame, median', ms(figures.frameMs)],
    ...Object.entries(figures.passes).map(([stage, value]): [string, string] => [`  ${stage}`, ms(value)]),
    ['Frame, 99th percentile', ms(figures.p99Ms)],
    ['GPU at work, median', figures.gpuMs === undefined ? 'not timed' : ms(figures.gpuMs)],
    ['Frame, by the host clock', ms(figures.wallMs)],
    ['Script per frame', ms(figures.scriptMs)],
    ['Rays per frame', String(figures.raysPerFrame)],
    ['GPU memory', `${(figures.gpuBytes / 2 ** 20).toFixed(1)} MiB`],
    ['PSNR in motion', `${figures.psnr.toFixed(1)} dB`],
    ['PSNR converged', `${figures.convergedPsnr.toFixed(1)} dB`],
  ];
  return rows.map(([label, value]) => label.padEnd(26) + value).join('\n');
}
