// Usage: npm run bench -- [SUITE]… [--quality low|medium|high]… [--kit FOLDER]
// Runs the named benchmarks of suites/, or all of them, and prints one table. --quality limits `peer` to those levels.
// --kit runs none, and writes those of `gpu` for another machine.
import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { ScriptError, main } from '../../scripts/setup/commands.mjs';
import { writeKit } from './kit.mjs';
import { chosen, table } from './rows.mjs';

const qualities = ['low', 'medium', 'high'];
const header = ['', 'Stormwright', 'Peer', 'Peer ÷ ours', 'Target'];

/** Each exports `measure`, which resolves to a heading and then its rows of the table. */
const suites = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace(/\.mjs$/, ''));

await main(async () => {
  const { values, positionals } = parseArgs({
    options: { quality: { type: 'string', multiple: true }, kit: { type: 'string' } },
    allowPositionals: true,
  });
  if (values.kit) return console.log(`With Node and the webgpu package, run: node ${await writeKit(values.kit)}`);
  const levels = chosen(values.quality, qualities, 'quality');
  const lines = [header];
  for (const name of chosen(positionals, suites, 'benchmark')) {
    try {
      const { measure } = await import(`./suites/${name}.mjs`);
      lines.push(...(await measure({ levels })));
    } catch (error) {
      console.error(error instanceof ScriptError ? error.message : error);
      lines.push(`The ${name} benchmark failed: see above.`);
      process.exitCode = 1;
    }
  }
  console.log(`\n${table(lines)}`);
});
