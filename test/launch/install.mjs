// Usage: node test/launch/install.mjs NAME
// One install in a process of its own, so that several can run at once.
import { ensureCodeServer } from '../../scripts/setup/code-server.mjs';
import { main } from '../../scripts/setup/commands.mjs';
import { ensureLavapipe } from '../../scripts/setup/lavapipe.mjs';
import { ensureDependencies } from '../../scripts/setup/packages.mjs';
import { ensurePeerPackages } from '../bench/peer-packages.mjs';

const installs = {
  npm: ensureDependencies,
  three: ensurePeerPackages,
  lavapipe: ensureLavapipe,
  'code-server': ensureCodeServer,
};

await main(installs[process.argv[2]]);
