// Usage: npm run package [-- --out FILE]
// Builds the extension, and packs it as a VSIX.
import { main, runNode } from './setup/commands.mjs';
import { ensureDependencies } from './setup/packages.mjs';

await main(() => {
  ensureDependencies();
  runNode('node_modules/@vscode/vsce/vsce', 'package', ...process.argv.slice(2));
});
