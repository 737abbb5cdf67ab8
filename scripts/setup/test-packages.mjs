// Installs every Debian package that the tests need, in one call. `npm test` runs this beside the suites that need none.
import { chromiumPackage } from './chromium.mjs';
import { main } from './commands.mjs';
import { vulkanLoaderPackage } from './lavapipe.mjs';
import { ensureSystemPackages, hasApt } from './packages.mjs';
import { readerPackages } from './readers.mjs';

// Without apt, each test says what it lacks.
await main(() => {
  if (hasApt()) ensureSystemPackages([chromiumPackage, vulkanLoaderPackage, ...Object.values(readerPackages)]);
});
