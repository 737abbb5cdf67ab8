// vsce runs this before it packs: it builds the extension, and writes the README and licence notices that go with it.
import { readFileSync, writeFileSync } from 'node:fs';
import { buildBundles } from './bundles.mjs';
import { licenceNotices } from './notices.mjs';

/** The VSIX holds neither docs nor their images, so it keeps only the words of links into the repository. */
function withoutLocalLinks(markdown) {
  return markdown
    .replaceAll(/!\[[^\]]*\]\((?!https:)[^)]*\)|<img[^>]+src="(?!https:)[^>]*>/g, '')
    .replaceAll(/\[([^\]]*)\]\((?!https?:|#)[^)]*\)/g, '$1');
}

const inputs = await buildBundles(['extension', 'browser', 'webviews']);
writeFileSync('dist/README.md', withoutLocalLinks(readFileSync('README.md', 'utf8')));
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', licenceNotices(inputs));
