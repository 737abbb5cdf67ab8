import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { root } from '../../../scripts/setup/commands.mjs';
import { bundleTests } from '../../launch/bundle.mjs';
import { alone, ms } from '../rows.mjs';

async function sizeRow(names) {
  const contents = names.map((name) => `export * from 'stormwright/${name}';`).join('\n');
  const options = { stdin: { contents, resolveDir: root }, bundle: true, minify: true, format: 'esm', write: false };
  const [{ contents: bytes }] = (await build(options)).outputFiles;
  return alone(
    names.join(', '),
    [bytes, gzipSync(bytes)].map(({ length }) => `${Math.round(length / 1000)} kB`).join(', '),
  );
}

export async function measure() {
  const [bundle] = await bundleTests(['test/bench/library.ts']);
  const results = await (await import(bundle)).default.measureLibrary();
  const entries = ['assets', 'runtime', 'renderer', 'export'];
  return [
    ...Object.entries(results).flatMap(([scene, times]) => [
      `The library with no GPU: ${scene}`,
      ...Object.entries(times).map(([label, time]) => alone(label, ms(time))),
    ]),
    "In a game's bundle: minified, and gzipped",
    ...(await Promise.all([2, 3, 4].map((count) => sizeRow(entries.slice(0, count))))),
  ];
}
