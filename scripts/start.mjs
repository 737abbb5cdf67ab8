// Usage: npm start [-- --browser] [-- --port N]
// Sets up and builds, then opens VS Code on examples/ with a preset beside its preview.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { linuxWebGpuFlags } from './setup/chromium.mjs';
import { linkExtensions, startCodeServer } from './setup/code-server.mjs';
import { ScriptError, findProgram, main, root, run, runNode } from './setup/commands.mjs';
import { cacheFolder, ensureDependencies } from './setup/packages.mjs';
import { ensureProfile } from './setup/profile.mjs';

const examples = path.join(root, 'examples');
const extensions = [root, path.join(root, 'scripts', 'dev-extension')];
const isLinux = process.platform === 'linux';
// The profile is ours alone and the folder is our own examples, so there is nothing to ask about trust.
const trusted = '--disable-workspace-trust';

function findDesktopCode() {
  if (isLinux && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) return undefined;
  const onMac = '/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code';
  const code = findProgram('code') ?? (existsSync(onMac) ? onMac : undefined);
  // In a remote window's terminal, and under WSL, `code` only passes files to a VS Code that runs elsewhere.
  return code?.includes('remote-cli') || process.env.WSL_DISTRO_NAME ? undefined : code;
}

function openDesktop(code) {
  // With a profile of its own this is a new process, which the flags reach even while VS Code is already running.
  const profile = ensureProfile(path.join(cacheFolder, 'desktop-profile'));
  console.log(`Opening ${examples} in ${code}`);
  run(code, [
    ...profile.args,
    ...extensions.map((folder) => `--extensionDevelopmentPath=${folder}`),
    ...(isLinux ? linuxWebGpuFlags : []),
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    trusted,
    examples,
  ]);
}

async function serve(port) {
  if (process.platform === 'win32') {
    throw new ScriptError('code-server does not run on Windows. Install VS Code, with `code` on the PATH.');
  }
  const profile = ensureProfile(path.join(cacheFolder, 'browser-profile'));
  linkExtensions(profile, extensions);
  const { address, exited } = await startCodeServer(profile, { port, args: [trusted, '-e', examples] });
  console.log(`\nStormwright is running. Open this in a browser with WebGPU:\n\n  ${address}/\n`);
  if (isLinux) console.log(`On Linux, start Chrome or Chromium with ${linuxWebGpuFlags.join(' ')}`);
  console.log('The editor has no password, and anyone who is logged in to this machine can reach it. Ctrl+C stops it.');
  await exited;
}

await main(async () => {
  const { values } = parseArgs({ options: { browser: { type: 'boolean' }, port: { type: 'string' } } });
  ensureDependencies();
  runNode('esbuild.mjs');
  const code = values.browser || values.port ? undefined : findDesktopCode();
  if (code) openDesktop(code);
  else await serve(values.port);
});
