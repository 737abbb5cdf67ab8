import { readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';

const read = (...parts) => readFileSync(path.join(...parts), 'utf8');

/** The licence of each package that has a file among `inputs`, as one text. */
export function licenceNotices(inputs) {
  const folders = inputs.flatMap((file) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = JSON.parse(read(folder, 'package.json'));
    const texts = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    return [`${name} ${version} (${license})`, ...texts.map((file) => read(folder, file).trim())].join('\n\n');
  });
  return notices.join(`\n\n${'-'.repeat(80)}\n\n`);
}
