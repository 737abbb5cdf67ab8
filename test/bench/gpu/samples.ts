/** How many texture samples a frame takes, counted by shaders that are altered to count them. */
import { liveRequest } from '../../../engine/bench/live-run';
import { percentile } from '../../../engine/bench/statistics';
import { readBuffer } from '../../../engine/renderer/gpu/readback';
import { Renderer } from '../../../engine/renderer/renderer';
import type { ShaderLibrary } from '../../../shaders/library';
import { linkedShaders } from '../../../shaders/linked';
import { alone } from '../rows.mjs';
import { casesOf, requestOf, timed, type Group } from './run';

const countedPasses = ['march', 'shade', 'deck'];
const binding = { name: 'sample_counts', group: 0, binding: 999 };
/** Trilinear samples a second that an H100 can take. */
const ceiling = 460e9;

/** Each pass adds to two counts: of filtered samples of volumes, and of those of other textures. */
function counting(): ShaderLibrary {
  const shaders = structuredClone(linkedShaders);
  for (const [index, name] of countedPasses.entries()) {
    const pass = shaders.passes[name];
    const isVolume = (texture: string) => new RegExp(`\\b${texture}: texture_3d`).test(pass.code);
    pass.code =
      pass.code.replace(
        /textureSampleLevel\((\w+), (\w+), /g,
        (call, texture) => `${call}counted(${2 * index + Number(!isVolume(texture))}u) + `,
      ) +
      `@group(0) @binding(${binding.binding}) var<storage, read_write> ${binding.name}: array<atomic<u32>>;
      fn counted(at: u32) -> f32 { atomicAdd(&${binding.name}[at], 1u); return 0.0; }`;
    for (const entryPoint of Object.values(pass.entryPoints)) entryPoint.bindings.push(binding);
  }
  return shaders;
}

export const samples: Group = async function* (run) {
  const { device } = run;
  yield 'Filtered samples in a moving frame: of volumes, and of other textures';
  const counter = await Renderer.create(device, counting());
  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
  const counts = counter.context.memory.buffer('counts', 8 * countedPasses.length, usage);
  counter.context.shared[binding.name] = counts;
  const views = [];
  for (const { seed, view } of casesOf(run)) {
    const request = await requestOf(run, seed, view);
    await counter.prepare(request);
    counter.draw(request);
    device.queue.writeBuffer(counts, 0, new Uint8Array(counts.size));
    counter.draw(liveRequest(request, 1));
    const counted = new Uint32Array(await readBuffer(device, counts));
    views.push({ counted, ...(await timed(run, request, 20)) });
  }
  counter.destroy();

  const median = (values: number[]): number => percentile(values, 0.5);
  for (const [index, name] of countedPasses.entries()) {
    const millions = (at: number) => `${(median(views.map(({ counted }) => counted[at])) / 1e6).toFixed(1)} M`;
    yield alone(`${name}, median of the views`, `${millions(2 * index)}, ${millions(2 * index + 1)}`);
  }
  const rate = median(views.map(({ counted, passes }) => (1000 * counted[0]) / passes.march));
  yield alone("the march's volume samples a second", `${(rate / 1e9).toFixed(1)} G`);
  yield alone("  as a share of an H100's 460 G", `${((100 * rate) / ceiling).toFixed(1)}%`);
};
