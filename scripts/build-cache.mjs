import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { root } from './setup/commands.mjs';

/** Any change to the scripts or the packages may change a result. */
const tools = [...readdirSync(import.meta.dirname).filter((name) => name.endsWith('.mjs')), '../package-lock.json'];
const ofTools = createHash('sha1').update(
  tools.map((name) => readFileSync(path.join(import.meta.dirname, name))).join(),
);

/** The JSON value that `make` gives for a text. The latest under each name is kept in out/, for later builds. */
export async function cached(name, text, make) {
  const file = path.join(root, 'out', 'cache', `${name}.json`);
  const key = ofTools.copy().update(text).digest('hex');
  const known = existsSync(file) && JSON.parse(readFileSync(file, 'utf8'));
  if (known.key === key) return known.value;
  const value = await make();
  mkdirSync(path.dirname(file), { recursive: true });
  // Another build may be reading it.
  writeFileSync(`${file}.${process.pid}`, JSON.stringify({ key, value }));
  renameSync(`${file}.${process.pid}`, file);
  return value;
}
