import path from 'node:path';
import { root } from '../../scripts/setup/commands.mjs';
import { ensureDependencies } from '../../scripts/setup/packages.mjs';

/** Installs the peer and three.js if need be, and returns their node_modules folder. */
export function ensurePeerPackages() {
  const folder = path.join(root, 'test', 'bench');
  // Without this, npm never finishes resolving the peer's optional React packages.
  ensureDependencies(folder, ['--legacy-peer-deps']);
  return path.join(folder, 'node_modules');
}
