// Runs a module's `run` function inside VS Code's extension host, with this checkout loaded as an extension.
import { softwareWebGpuFlags } from '../../scripts/setup/chromium.mjs';
import { ScriptError, root } from '../../scripts/setup/commands.mjs';
import { makeSandbox, startBrowserEditor } from './browser-editor.mjs';

const trusted = '--disable-workspace-trust';
const giveUpAfterMs = 20 * 60_000;

/** The workbench's own log comes mixed in. Mocha's lines are those that start with a space or a format code. */
function printTestOutput(level, args) {
  if (level === 'error' || /^[\s%]/.test(args[0])) console.log(...args);
}

/** The fewer the pixels, the less a preview costs. */
export async function runInCodeServer(module, env, { deviceScaleFactor = 0.2, browserArgs } = {}) {
  const editor = await startBrowserEditor({ env, serverArgs: [trusted], browserArgs });
  try {
    const page = await editor.browser.newPage({ viewport: { width: 900, height: 560 }, deviceScaleFactor });
    const remote = (file) => `vscode-remote://${new URL(editor.url).host}${encodeURI(file)}`;
    const payload = JSON.stringify([
      ['extensionDevelopmentPath', remote(root)],
      ['extensionTestsPath', remote(module)],
    ]);
    await page.exposeFunction('codeAutomationLog', printTestOutput);
    const exitCode = await new Promise((resolve, reject) => {
      setTimeout(() => reject(new ScriptError('VS Code did not finish in time.')), giveUpAfterMs).unref();
      page.on('crash', () => reject(new ScriptError('The browser crashed.')));
      page
        .exposeFunction('codeAutomationExit', resolve)
        .then(() => page.goto(`${editor.url}&payload=${encodeURIComponent(payload)}`))
        .catch(reject);
    });
    if (exitCode !== 0) throw new ScriptError(`${module} failed in VS Code.`);
  } finally {
    await editor.stop();
  }
}

/** The same in desktop VS Code, which @vscode/test-electron downloads: the oldest version that we support. */
export async function runInDesktopCode(module, env) {
  const { runTests } = await import('@vscode/test-electron');
  const { workspace, profile, remove } = makeSandbox();
  try {
    await runTests({
      version: '1.100.0',
      extensionDevelopmentPath: root,
      extensionTestsPath: module,
      extensionTestsEnv: env,
      launchArgs: [workspace, ...profile.args, trusted, ...(process.platform === 'linux' ? softwareWebGpuFlags : [])],
    });
  } finally {
    remove();
  }
}
