// npm runs this before it packs, and when it installs from git: it builds the CLI, the library and its declarations.
import { rmSync, writeFileSync } from 'node:fs';
import { buildBundles, libraryEntries } from './bundles.mjs';
import { licenceNotices } from './notices.mjs';
import { main, runNode } from './setup/commands.mjs';

await main(async () => {
  // Chunks are named by their content, so those of earlier builds would be packed too.
  rmSync('dist/library', { recursive: true, force: true });
  const inputs = await buildBundles(['cli', 'library']);
  writeFileSync('dist/library/THIRD-PARTY-NOTICES.txt', licenceNotices(inputs));
  runNode('node_modules/@typescript/native/bin/tsc', '--project', 'library/tsconfig.declarations.json');
  // The declarations import one another without extensions, which `nodenext` allows everywhere but in an ES module.
  for (const name of libraryEntries) {
    writeFileSync(`dist/library/${name}.d.mts`, `export * from './types/library/${name}.js';\n`);
  }
});
