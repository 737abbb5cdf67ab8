/** Whole processes of the CLI that lies beside this bundle, on a generated scene. */
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { percentile } from '../../../engine/bench/statistics';
import { generatedFiles, sceneFile } from '../generated';
import { measureProcess } from '../measured-process.mjs';
import { alone, ms } from '../rows.mjs';
import { scaled, sizeOf, target, type Group, type Run } from './run';

function cli({ seeds: [seed = 1] }: Run, call: string, env?: Record<string, string>): { ms: number; text: string } {
  using folder = mkdtempDisposableSync(path.join(tmpdir(), 'stormwright-bench-'));
  for (const [name, text] of Object.entries(generatedFiles(seed))) writeFileSync(path.join(folder.path, name), text);
  const [command = '', ...options] = call.split(' ');
  const args = [path.join(__dirname, 'cli.js'), command, sceneFile, ...options];
  const result = measureProcess(args, { cwd: folder.path, env: { ...process.env, ...env } });
  if (result.status !== 0) throw new Error(`stormwright ${call} failed:\n${result.stderr}`);
  return { ms: result.ms, text: `${ms(result.ms)}, ${result.mebibytes.toFixed(0)} MiB` };
}

/** Mesa's and NVIDIA's drivers otherwise keep what they compile, for the next process. */
const noShaderCache = { MESA_SHADER_CACHE_DISABLE: 'true', __GL_SHADER_DISK_CACHE: '0' };

export const cold: Group = async function* (run) {
  const { text } = sizeOf(run, 180);
  const call = `render --out a.png --size ${text}`;
  yield `A cold render of one ${text} picture at high, whole process`;
  yield alone("with the driver's shader cache off", ms(cli(run, call, noShaderCache).ms));
  const times = [1, 2, 3].map(() => cli(run, call).ms);
  yield alone('with it on, median of 3', ms(percentile(times, 0.5)), target(run, '≤ 500 ms'));
};

export const exported: Group = async function* (run) {
  const picture = (rows: number, out = 'a.png'): string => `render --out ${out} --size ${sizeOf(run, rows).text}`;
  const format = (name: string, out: string, resolution: number): string =>
    `export --format ${name} --out ${out} --resolution ${2 * scaled(run, resolution / 2)}`;
  const count = run.isSoftware ? 2 : 120;
  const sequence = (type: string): [string, string] => [
    `${picture(1080, `a.###.${type}`)} --frames 1-${count}`,
    `≤ ${100 * count} ms`,
  ];
  const calls: [string, string?][] = [
    [picture(1080)],
    [picture(2160), '≤ 3000 ms'],
    [picture(2160, 'a.exr')],
    ...(run.isSoftware ? [] : [[picture(9216)] as [string]]),
    sequence('png'),
    sequence('exr'),
    [format('panorama', 'a.hdr', 1024)],
    [format('panorama', 'a.exr', 4096)],
    [format('vdb', 'a.vdb', 128)],
    [format('vdb', 'a.vdb', 512), '≤ 5000 ms, 1024 MiB'],
    // The tower nearly fills a cube of this reach.
    [`${format('vdb', 'a.vdb', 512)} --reach 8000`, '≤ 5000 ms, 1024 MiB'],
    [format('vdb', 'a.vdb', 1024)],
    [format('ktx2', 'a.ktx2', 256)],
    [format('atlas', 'a.png', 256)],
    ['export --format textures --out maps'],
  ];
  yield `The CLI on storm ${run.seeds[0]}, whole process: time and memory`;
  for (const [call, goal = ''] of calls) yield alone(call, cli(run, call).text, target(run, goal));
};
