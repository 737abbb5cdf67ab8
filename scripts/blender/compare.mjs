// Usage: node scripts/blender/compare.mjs [PRESET] [OPTIONS OF THE EXPORT…]
// Has Blender render an exported VDB from the default camera, and fails unless its silhouette overlaps that of our
// `opacity` view. The two pictures are left in out/blender/.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ScriptError, findProgram, main, root, run, runNode } from '../setup/commands.mjs';
import { ensureDependencies, ensureSystemPackages } from '../setup/packages.mjs';

const [width, height] = [640, 360];
const leastOverlap = 0.9;
const blender = { name: 'blender', isPresent: () => findProgram('blender'), otherwise: 'Put Blender on the PATH.' };
const output = (name) => path.join(root, 'out', 'blender', name);

await main(async () => {
  const [preset = path.join(root, 'examples', 'classic.storm.json'), ...options] = process.argv.slice(2);
  ensureDependencies();
  ensureSystemPackages([blender]);
  runNode('esbuild.mjs', 'cli');
  const [vdb, ours, theirs] = ['storm.vdb', 'stormwright.png', 'blender.png'].map(output);
  // A volume holds no cloudscape.
  const scene = output('alone.storm-scene.json');
  const storms = [{ preset: path.relative(output(''), preset) }];
  mkdirSync(output(''), { recursive: true });
  writeFileSync(scene, JSON.stringify({ storms, clouds: { mode: 'none' } }));
  runNode('dist/cli.js', 'export', scene, '--format', 'vdb', '--out', vdb, ...options);
  runNode('dist/cli.js', 'render', scene, '--view', 'opacity', '--size', `${width}x${height}`, '--out', ours);
  const script = ['--python-exit-code', '1', '--python', path.join(root, 'scripts', 'blender', 'render_opacity.py')];
  run('blender', ['--background', ...script, '--', vdb, String(width), String(height), theirs], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });

  const { decode, encode } = await import('fast-png');
  const opacityIn = (file, channel) => {
    const { data, channels } = decode(readFileSync(file));
    return data.filter((_, at) => at % channels === channel);
  };
  const [drawn, rendered] = [opacityIn(ours, 0), opacityIn(theirs, 3)];
  writeFileSync(theirs, encode({ width, height, channels: 1, data: rendered }));
  const inBoth = drawn.filter((value, at) => Math.min(value, rendered[at]) > 127).length;
  const inEither = drawn.filter((value, at) => Math.max(value, rendered[at]) > 127).length;
  const overlap = inBoth / inEither;
  console.log(`Intersection over union: ${overlap.toFixed(3)}, of ${inEither} pixels that are at least half opaque`);
  if (!(overlap >= leastOverlap)) throw new ScriptError(`That is less than ${leastOverlap}.`);
});
