// vsce runs this before it packs: it builds the extension, and writes the licence notices that go with it.
import { writeFileSync } from 'node:fs';
import { buildBundles } from './bundles.mjs';
import { licenceNotices } from './notices.mjs';

const inputs = await buildBundles(['extension', 'browser', 'webviews']);
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', licenceNotices(inputs));
