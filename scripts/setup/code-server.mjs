// code-server: VS Code for a browser.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { ScriptError, run } from './commands.mjs';
import { ensureCondaPackage } from './packages.mjs';

const entry = 'share/code-server/out/node/entry.js';

/** Installs it if need be, and returns its folder. */
export const ensureCodeServer = () => ensureCondaPackage('code-server', '=4.114', entry);

/** It runs on the Node that comes with it. Its own launcher is passed over, because that splits paths at spaces. */
function commandFor(profile) {
  const prefix = ensureCodeServer();
  const env = { ...process.env, EXTENSIONS_GALLERY: '{}', XDG_DATA_HOME: profile.folder };
  // In a VS Code terminal the first would hand the call to that window. The others would override the address.
  Object.assign(env, { VSCODE_IPC_HOOK_CLI: undefined, PORT: undefined, CODE_SERVER_HOST: undefined });
  const args = [path.join(prefix, entry), '--config', path.join(profile.folder, 'code-server.yaml'), ...profile.args];
  return { program: path.join(prefix, 'bin', 'node'), args, env };
}

export function installVsix(profile, vsix) {
  const { program, args, env } = commandFor(profile);
  run(program, [...args, '--install-extension', vsix], { env, stdio: ['ignore', 'ignore', 'inherit'] });
}

/** Makes the extensions in `folders` the only ones of the profile, and runs them from where they are. */
export function linkExtensions(profile, folders) {
  rmSync(profile.extensions, { recursive: true, force: true });
  mkdirSync(profile.extensions);
  folders.forEach((folder, index) => symlinkSync(folder, path.join(profile.extensions, `linked-${index}`)));
}

const exitOnSignal = () => process.exit(130);

/** Serves VS Code to this machine only. Resolves once it listens; port 0 takes any that is free. */
export async function startCodeServer(profile, { port = 0, args: extraArgs = [], env: extraEnv = {} } = {}) {
  const { program, args, env } = commandFor(profile);
  args.push('--auth', 'none', '--bind-addr', `127.0.0.1:${port}`, ...extraArgs);
  args.push('--disable-telemetry', '--disable-update-check', '--disable-proxy');
  // In a process group of its own, so that its extension hosts and watchers can be ended with it.
  const server = spawn(program, args, { env: { ...env, ...extraEnv }, detached: true });
  const exited = once(server, 'exit');
  const kill = () => {
    process.off('exit', kill);
    if (server.exitCode === null && server.signalCode === null) process.kill(-server.pid, 'SIGKILL');
  };
  process.on('exit', kill);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.off(signal, exitOnSignal).once(signal, exitOnSignal);

  const log = [];
  const address = await new Promise((resolve, reject) => {
    for (const input of [server.stdout, server.stderr]) {
      createInterface({ input }).on('line', (line) => {
        log.push(line);
        const listening = /HTTP server listening on http:\/\/127\.0\.0\.1:(\d+)/.exec(line);
        if (listening) resolve(`http://localhost:${listening[1]}`);
      });
    }
    exited.then(() => reject(new ScriptError(`code-server did not start:\n${log.join('\n')}`)), reject);
  });
  return { address, exited, stop: () => (kill(), exited) };
}
