// Usage: node test/launch/in-vscode.mjs [--desktop]
// Runs the mocha job that is described in STORMWRIGHT_TEST_JOB inside VS Code's extension host.
import path from 'node:path';
import { main } from '../../scripts/setup/commands.mjs';
import { runInCodeServer, runInDesktopCode } from './extension-host.mjs';

const run = process.argv.includes('--desktop') ? runInDesktopCode : runInCodeServer;
const { STORMWRIGHT_TEST_JOB } = process.env;
// Previews still draw, but the page shows no canvas, which these tests never look at. That saves a fifth of the work.
const browserArgs = ['--disable-gpu-compositing'];
await main(() => run(path.join(import.meta.dirname, 'in-editor.cjs'), { STORMWRIGHT_TEST_JOB }, { browserArgs }));
