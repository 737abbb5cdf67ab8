/** Exports textures on the shared device, and reads them back with OpenImageIO. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { DiskFolder } from '../../cli/write-whole';
import { nodeZlib } from '../../cli/zlib';
import type { ExportFormat } from '../../engine/export/format';
import { parseOptions, type OptionTexts } from '../../engine/export/options';
import { runExport } from '../../engine/export/run-export';
import { texturesFormat } from '../../engine/export/textures/textures-format';
import { assetKindOf } from '../../schemas/kinds';
import { oiiotool } from '../../scripts/setup/readers.mjs';
import { load, type Files } from '../unit/memory-assets';
import { session } from './harness';

const asStored = ['--no-autopremult', '--iconfig', 'oiio:UnassociatedAlpha', '1'];
const format: ExportFormat = texturesFormat;

/** Exports the first of the files under the name `a`, and returns the entries of the sidecar. */
export async function exportTextures(folder: string, files: Files, texts: OptionTexts = {}) {
  const { scene, value, problems } = await load(files);
  const kind = assetKindOf(Object.keys(files)[0] ?? '');
  assert.ok(scene && kind, JSON.stringify(problems));
  const job = { scene, asset: { kind, value }, options: parseOptions(format.options, texts), name: 'a', time: 0 };
  const host = { folder: new DiskFolder(folder), zlib: nodeZlib, signal: new AbortController().signal };
  await runExport(format, job, { ...(await session()), ...host });
  return JSON.parse(readFileSync(path.join(folder, 'a.textures.json'), 'utf8')).textures;
}

export interface Texture {
  width: number;
  height: number;
  channels: number;
  /** From 0 to 1, with y down. */
  at(x: number, y: number): number[];
}

/** With `part`, as WxH+X+Y, the file is first cut down to that much of its red. */
export function readTexturePng(file: string, part?: string): Texture {
  if (part) oiiotool(...asStored, file, '--ch', '0', '--cut', part, '-o', file);
  const dump = oiiotool(...asStored, '--dumpdata', file);
  const [width = 0, height = 0, channels = 0] =
    /(\d+) x +(\d+), (\d) channel, uint16 png/.exec(dump)?.slice(1).map(Number) ?? [];
  const pixels = [...dump.matchAll(/Pixel \(.*?\): ([\d ]+)/g)].map(([, words = '']) => words.trim().split(' '));
  assert.ok(width > 0 && pixels.length === width * height, dump.slice(0, 300));
  return { width, height, channels, at: (x, y) => (pixels[y * width + x] ?? []).map((word) => Number(word) / 65_535) };
}
