// Installs from npm, conda-forge and apt, each only when something is missing, and says so.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { ScriptError, findProgram, root, run } from './commands.mjs';

export const cacheFolder = process.env.STORMWRIGHT_CACHE ?? path.join(homedir(), '.cache', 'stormwright');

function lockedPackages(file) {
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {};
}

/** Makes `folder`'s node_modules match its lockfile. */
export function ensureDependencies(folder = root, npmOptions = []) {
  const installed = lockedPackages(path.join(folder, 'node_modules', '.package-lock.json'));
  const isCurrent = Object.entries(lockedPackages(path.join(folder, 'package-lock.json'))).every(
    ([name, { version, optional }]) => name === '' || optional || installed[name]?.version === version,
  );
  if (isCurrent) return;
  console.log(`Installing the npm packages of ${path.join(folder, 'package-lock.json')}`);
  run(findProgram('npm') ?? 'npm', ['ci', ...npmOptions], { cwd: folder });
}

/** Returns the folder of a conda-forge package's own environment, which it installs unless `file` is already in it. */
export function ensureCondaPackage(name, version, file) {
  const prefix = path.join(cacheFolder, name);
  if (existsSync(path.join(prefix, file))) return prefix;
  const installer = findProgram('micromamba', 'mamba', 'conda');
  if (!installer) {
    throw new ScriptError(
      `${name} is needed, and comes from conda-forge. Install micromamba (or mamba, or conda), then run this again.`,
    );
  }
  console.log(`Installing ${name} from conda-forge into ${prefix}`);
  run(installer, ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', name + version]);
  return prefix;
}

/** Whether this machine has apt-get and a way to run it as root. */
export const hasApt = () => Boolean(findProgram('apt-get') && (process.getuid?.() === 0 || findProgram('sudo')));

/**
 * Installs, in one call, those of some Debian packages that are missing.
 * @param {{ name: string, isPresent: () => unknown, otherwise: string }[]} packages `otherwise` tells someone without
 *   apt what to do.
 */
export function ensureSystemPackages(packages) {
  const missing = packages.filter(({ isPresent }) => !isPresent());
  if (missing.length === 0) return;
  if (!hasApt()) {
    const advice = ({ name, otherwise }) => `${name} is needed, and apt-get cannot install it here. ${otherwise}`;
    throw new ScriptError(missing.map(advice).join('\n'));
  }
  const names = missing.map(({ name }) => name);
  const isRoot = process.getuid?.() === 0;
  console.log(`Installing ${names.join(', ')} with apt-get${isRoot ? '' : ', through sudo'}`);
  const [program, ...words] = isRoot ? ['apt-get'] : ['sudo', 'apt-get'];
  run(program, [...words, 'update', '-qq']);
  run(program, [...words, 'install', '-qq', '--yes', '--no-install-recommends', ...names], {
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    stdio: ['inherit', 'ignore', 'inherit'],
  });
}
