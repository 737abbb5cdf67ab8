// vsce runs this before it packs: it builds the extension, and writes the README and licence notices that go with it.
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { buildBundle, bundlesFor } from './bundles.mjs';

const read = (...parts) => readFileSync(path.join(...parts), 'utf8');

/** The VSIX holds neither docs nor their images, so it keeps only the words of links into the repository. */
function withoutLocalLinks(markdown) {
  return markdown
    .replaceAll(/!\[[^\]]*\]\((?!https:)[^)]*\)|<img[^>]+src="(?!https:)[^>]*>/g, '')
    .replaceAll(/\[([^\]]*)\]\((?!https?:|#)[^)]*\)/g, '$1');
}

/** The licence of each package that has a file among `inputs`. */
function licenceNotices(inputs) {
  const folders = inputs.flatMap((file) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  return [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = JSON.parse(read(folder, 'package.json'));
    const texts = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    return [`${name} ${version} (${license})`, ...texts.map((file) => read(folder, file).trim())].join('\n\n');
  });
}

const packed = Object.entries(bundlesFor()).filter(([name]) => name !== 'cli');
const inputs = (await Promise.all(packed.map(([, options]) => buildBundle(options)))).flat();
writeFileSync('dist/README.md', withoutLocalLinks(read('README.md')));
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', licenceNotices(inputs).join(`\n\n${'-'.repeat(80)}\n\n`));
