// Usage: node test/run.mjs [lint|unit|gpu|extension|e2e]… [--grep TEXT] [--desktop]
// Sets up and builds what the named suites need, then runs them. With none named it runs them all.
// --desktop runs the extension suite in desktop VS Code instead of code-server.
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { ScriptError, main, root, runNode, succeeds } from '../scripts/setup/commands.mjs';
import { lavapipeEnvironment } from '../scripts/setup/lavapipe.mjs';
import { ensureDependencies } from '../scripts/setup/packages.mjs';
import { runInCodeServer, runInDesktopCode } from './launch/extension-host.mjs';

const inNode = (env) => succeeds(process.execPath, ['--enable-source-maps', 'test/launch/in-node.mjs'], { env });
const inEditor = path.join(root, 'test', 'launch', 'in-editor.cjs');

/** `launch` runs the mocha job that is described in the variables it is given. */
const suites = {
  unit: { bundles: ['cli'], timeout: 60_000, launch: (job) => inNode({ ...process.env, ...job }) },
  gpu: { bundles: ['cli'], timeout: 300_000, launch: (job) => inNode({ ...lavapipeEnvironment(), ...job }) },
  extension: {
    bundles: ['cli', 'extension', 'webviews'],
    timeout: 120_000,
    launch: (job, { desktop }) => (desktop ? runInDesktopCode : runInCodeServer)(inEditor, job),
  },
  e2e: {
    bundles: ['extension', 'browser', 'webviews'],
    timeout: 180_000,
    launch: (job) => inNode({ ...process.env, ...job }),
  },
};

const lintChecks = {
  prettier: ['node_modules/prettier/bin/prettier.cjs', '--check', '--log-level', 'warn', '.'],
  eslint: ['node_modules/eslint/bin/eslint.js', '--max-warnings', '0', '.'],
  types: ['node_modules/typescript/bin/tsc', '--build'],
  'generated files': ['scripts/generate.mjs', '--check'],
};

function lint() {
  const counts = { passed: 0, failed: 0 };
  for (const [name, args] of Object.entries(lintChecks)) {
    const isClean = succeeds(process.execPath, args);
    console.log(`  ${isClean ? '✔' : '✘'} ${name}`);
    counts[isClean ? 'passed' : 'failed']++;
  }
  return counts;
}

async function runSuite(name, options) {
  const { bundles, timeout, launch } = suites[name];
  runNode('esbuild.mjs', ...bundles);
  const { bundleTests } = await import('./launch/bundle.mjs');
  const sources = readdirSync(path.join(root, 'test', name)).filter((file) => file.endsWith('.test.ts'));
  const files = await bundleTests(sources.map((file) => `test/${name}/${file}`));
  const scratch = mkdtempSync(path.join(tmpdir(), 'stormwright-counts-'));
  try {
    const countsFile = path.join(scratch, 'counts.json');
    await launch({ STORMWRIGHT_TEST_JOB: JSON.stringify({ files, grep: options.grep, timeout, countsFile }) }, options);
    if (!existsSync(countsFile)) throw new ScriptError(`The ${name} suite did not run to its end.`);
    return JSON.parse(readFileSync(countsFile, 'utf8'));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

await main(async () => {
  const { values, positionals } = parseArgs({
    options: { grep: { type: 'string' }, desktop: { type: 'boolean' } },
    allowPositionals: true,
  });
  const known = ['lint', ...Object.keys(suites)];
  const unknown = positionals.find((name) => !known.includes(name));
  if (unknown) throw new ScriptError(`There is no suite "${unknown}". Choose from: ${known.join(', ')}.`);

  ensureDependencies();
  const total = { passed: 0, failed: 0 };
  for (const name of positionals.length > 0 ? positionals : known) {
    console.log(`\n== ${name}`);
    try {
      const { passed, failed } = name === 'lint' ? lint() : await runSuite(name, values);
      total.passed += passed;
      total.failed += failed;
    } catch (error) {
      console.error(error instanceof ScriptError ? error.message : error);
      total.failed++;
    }
  }
  console.log(`\n${total.passed} passed, ${total.failed} failed`);
  process.exitCode = total.failed === 0 && total.passed > 0 ? 0 : 1;
});
