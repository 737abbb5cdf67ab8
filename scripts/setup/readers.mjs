// Other people's programs, which the tests read our exports with.
import { execFileSync, spawnSync } from 'node:child_process';
import { findProgram } from './commands.mjs';
import { ensureSystemPackages } from './packages.mjs';

/** The system's own Python sees Debian's modules, which one that comes earlier on the PATH may not. */
const python = process.env.STORMWRIGHT_PYTHON ?? '/usr/bin/python3';

export const readerPackages = {
  openvdb: {
    name: 'python3-openvdb',
    isPresent: () => spawnSync(python, ['-c', 'import pyopenvdb']).status === 0,
    otherwise: 'Set STORMWRIGHT_PYTHON to a Python that has the modules pyopenvdb and numpy.',
  },
  oiiotool: {
    name: 'openimageio-tools',
    isPresent: () => findProgram('oiiotool'),
    otherwise: "Put OpenImageIO's oiiotool on the PATH.",
  },
  ffprobe: { name: 'ffmpeg', isPresent: () => findProgram('ffprobe'), otherwise: "Put FFmpeg's ffprobe on the PATH." },
};

/** @returns {(...args: string[]) => string} Installs the program if need be, runs it, and returns what it prints. */
function reader(program, systemPackage) {
  let isInstalled = false;
  return (...args) => {
    if (!isInstalled) ensureSystemPackages([systemPackage]);
    isInstalled = true;
    return execFileSync(program, args, { encoding: 'utf8', maxBuffer: Infinity });
  };
}

export const pythonWithOpenVdb = reader(python, readerPackages.openvdb);
export const oiiotool = reader('oiiotool', readerPackages.oiiotool);
export const ffprobe = reader('ffprobe', readerPackages.ffprobe);
