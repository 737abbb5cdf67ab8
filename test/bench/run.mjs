// Usage: npm run bench -- [SUITE]… [--quality low|medium|high]…
// Runs the named benchmarks of suites/, or all of them, and prints one table. --quality limits `peer` to those levels.
import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { ScriptError, main } from '../../scripts/setup/commands.mjs';

const qualities = ['low', 'medium', 'high'];
const header = ['', 'Stormwright', 'Peer', 'Peer ÷ ours', 'Target'];

/** Each exports `measure`, which resolves to a heading and then its rows of the table. */
const suites = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace(/\.mjs$/, ''));

/** A string is a heading, and a list is a row. */
function table(lines) {
  const widths = header.map((_, column) =>
    Math.max(...lines.filter(Array.isArray).map((row) => row[column]?.length ?? 0)),
  );
  const pad = (cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]));
  return lines.map((line) => (Array.isArray(line) ? line.map(pad).join('   ').trimEnd() : line)).join('\n');
}

function chosen(given, known, what) {
  const unknown = given?.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new ScriptError(`There is no ${what} "${unknown}". Choose from: ${known.join(', ')}.`);
  return given?.length > 0 ? given : known;
}

await main(async () => {
  const { values, positionals } = parseArgs({
    options: { quality: { type: 'string', multiple: true } },
    allowPositionals: true,
  });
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
