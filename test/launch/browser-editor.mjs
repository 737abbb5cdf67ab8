// Real VS Code with no desktop: code-server, in a headless Chromium.
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { launchChromium, softwareWebGpuFlags } from '../../scripts/setup/chromium.mjs';
import { installVsix, linkExtensions, startCodeServer } from '../../scripts/setup/code-server.mjs';
import { ensureProfile } from '../../scripts/setup/profile.mjs';

/** A temporary folder that holds a new profile and an empty workspace, and has room for files outside it. */
export function makeSandbox(settings = {}) {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'stormwright-')));
  const workspace = path.join(folder, 'storms');
  mkdirSync(workspace);
  const profile = ensureProfile(path.join(folder, 'profile'), { 'files.autoSave': 'off', ...settings });
  return { workspace, profile, remove: () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }) };
}

/**
 * Starts a server on a sandbox, and a browser. The caller opens `url` in a page of its own.
 * @param {{ settings?: object, vsix?: string, linked?: string[], serverArgs?: string[], browserArgs?: string[], env?: object, gpu?: boolean }} options
 */
export async function startBrowserEditor({ settings, vsix, linked, serverArgs, browserArgs = [], env, gpu = true }) {
  const { workspace, profile, remove } = makeSandbox(settings);
  if (vsix) installVsix(profile, vsix);
  if (linked) linkExtensions(profile, linked);
  // The workbench is painted far sooner by Skia's own software path than through SwiftShader.
  const gpuArgs = gpu ? [...softwareWebGpuFlags, '--disable-gpu-rasterization'] : [];
  const browser = await launchChromium({ args: [...gpuArgs, ...browserArgs] });
  const server = await startCodeServer(profile, { args: serverArgs, env });
  return {
    browser,
    workspace,
    profile,
    url: `${server.address}/?folder=${encodeURIComponent(workspace)}`,
    async stop() {
      await browser.close();
      await server.stop();
      remove();
    },
  };
}
