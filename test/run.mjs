// Usage: node test/run.mjs [lint|unit|gpu|extension|e2e]… [--grep TEXT] [--desktop]
// Sets up and builds what the named suites need, then runs them, two jobs at a time. With none named it runs them all.
// --desktop runs the extension suite in desktop VS Code instead of code-server.
import { existsSync, mkdtempDisposableSync, readFileSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { ScriptError, main, root } from '../scripts/setup/commands.mjs';
import { lavapipeEnvironment } from '../scripts/setup/lavapipe.mjs';
import { allPrinted, fromBothEnds, openLog, runScript } from './launch/jobs.mjs';
import { need } from './launch/needs.mjs';

const inNode = ['--enable-source-maps', 'test/launch/in-node.mjs'];
const basics = ['build', 'debian', 'three'];

const lintChecks = {
  prettier: ['node_modules/prettier/bin/prettier.cjs', '--check', '--log-level', 'warn', '.'],
  eslint: ['node_modules/eslint/bin/eslint.js', '--max-warnings', '0', '.'],
  types: ['node_modules/@typescript/native/bin/tsc', '--build'],
  'generated files': ['scripts/generate.mjs', '--check'],
};

async function lint(log) {
  const counts = { passed: 0, failed: 0 };
  for (const [name, args] of Object.entries(lintChecks)) {
    const isClean = await runScript(args, { log });
    log.write(`  ${isClean ? '✔' : '✘'} ${name}\n`);
    counts[isClean ? 'passed' : 'failed']++;
  }
  return counts;
}

function testsIn(suite) {
  const names = readdirSync(path.join(root, 'test', suite)).filter((name) => name.endsWith('.test.ts'));
  return names.map((name) => `test/${suite}/${name}`);
}

/**
 * Those that work a browser wait much of the time, and those at the other end of the list fill the cores that they
 * leave. Lint needs the least, so it goes first from its end, while the rest is installed.
 */
function allJobs({ grep, desktop }) {
  const mocha = (name, files, { needs, timeout, args = inNode, env = () => ({}) }) => ({
    name,
    needs,
    async run(log) {
      const { bundleTogether } = await import('./launch/bundle.mjs');
      using scratch = mkdtempDisposableSync(path.join(tmpdir(), 'stormwright-counts-'));
      const countsFile = path.join(scratch.path, 'counts.json');
      const job = { files: [await bundleTogether(name, files)], grep, timeout, countsFile };
      await runScript(args, { log, env: { ...env(), STORMWRIGHT_TEST_JOB: JSON.stringify(job) } });
      if (!existsSync(countsFile)) throw new ScriptError(`The ${name} suite did not run to its end.`);
      return JSON.parse(readFileSync(countsFile, 'utf8'));
    },
  });
  const endToEnd = (file) => {
    const name = path.basename(file, '.test.ts');
    const needs = [...basics, 'code-server', ...(['editor', 'workspace'].includes(name) ? ['vsix'] : [])];
    return mocha(`e2e/${name}`, [file], { needs, timeout: 480_000 });
  };
  return [
    ...testsIn('e2e').map(endToEnd),
    mocha('extension', testsIn('extension'), {
      needs: desktop ? basics : [...basics, 'code-server'],
      timeout: 480_000,
      args: ['test/launch/in-vscode.mjs', ...(desktop ? ['--desktop'] : [])],
    }),
    mocha('gpu', testsIn('gpu'), { needs: [...basics, 'lavapipe'], timeout: 300_000, env: lavapipeEnvironment }),
    mocha('unit', testsIn('unit'), { needs: basics, timeout: 120_000 }),
    { name: 'lint', needs: ['npm'], run: lint },
  ];
}

async function countsOf({ name, needs, run }) {
  let log;
  try {
    await need(...needs);
    const start = Date.now();
    (log = openLog()).write(`\n== ${name}\n`);
    const counts = await run(log);
    log.write(`== ${name} took ${Math.round((Date.now() - start) / 1000)} s\n`);
    return counts;
  } catch (error) {
    (log ??= openLog()).write(`${name}: ${error instanceof ScriptError ? error.message : error.stack}\n`);
    return { passed: 0, failed: 1 };
  } finally {
    log?.end();
  }
}

await main(async () => {
  const { values, positionals } = parseArgs({
    options: { grep: { type: 'string' }, desktop: { type: 'boolean' } },
    allowPositionals: true,
  });
  const all = allJobs(values);
  const namesOf = ({ name }) => [name.split('/')[0], name];
  const known = [...new Set(all.flatMap(namesOf))];
  const unknown = positionals.find((name) => !known.includes(name));
  if (unknown) throw new ScriptError(`There is no suite "${unknown}". Choose from: ${known.join(', ')}.`);
  const jobs = all.filter((job) => positionals.length === 0 || namesOf(job).some((name) => positionals.includes(name)));

  // All installs start at once. Each job reports a failure of those that it needs.
  for (const { needs } of jobs) need(...needs).catch(() => undefined);
  const total = { passed: 0, failed: 0 };
  await fromBothEnds(jobs, async (job) => {
    const { passed, failed } = await countsOf(job);
    total.passed += passed;
    total.failed += failed;
  });
  await allPrinted();
  console.log(`\n${total.passed} passed, ${total.failed} failed`);
  process.exitCode = total.failed === 0 && total.passed > 0 ? 0 : 1;
});
