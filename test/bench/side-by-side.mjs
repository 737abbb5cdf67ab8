// Times our renderer and the peer, @takram/three-clouds, in one Chromium on SwiftShader.
import { once } from 'node:events';
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import * as esbuild from 'esbuild';
import { bundleOptions } from '../../scripts/bundle-options.mjs';
import { launchChromium } from '../../scripts/setup/chromium.mjs';
import { ScriptError, root } from '../../scripts/setup/commands.mjs';
import { ensurePeerPackages } from './peer-packages.mjs';

export const size = { width: 640, height: 360 };
export const pictureFolder = path.join('out', 'bench');
const pages = { ours: 'our-page.ts', peer: 'peer-page.mjs' };

/** Everything that the pages load, by address. */
async function siteFiles() {
  const packages = ensurePeerPackages();
  const canvas = `<canvas width="${size.width}" height="${size.height}"></canvas>`;
  const files = new Map([
    ['/', { type: 'text/html', body: `<!doctype html><link rel="icon" href="data:,">${canvas}` }],
  ]);
  for (const [name, source] of Object.entries(pages)) {
    const entryPoints = [path.join(root, 'test', 'bench', source)];
    const { outputFiles } = await esbuild.build({
      ...bundleOptions,
      entryPoints,
      format: 'esm',
      sourcemap: false,
      write: false,
    });
    files.set(`/${name}.js`, { type: 'text/javascript', body: outputFiles[0].contents });
  }
  for (const name of ['three-clouds', 'three-atmosphere']) {
    const folder = path.join(packages, '@takram', name, 'assets');
    for (const file of readdirSync(folder)) {
      files.set(`/${name}/${file}`, { type: 'application/octet-stream', body: readFileSync(path.join(folder, file)) });
    }
  }
  return files;
}

async function serve(files) {
  const server = createServer((request, response) => {
    const file = files.get(request.url);
    response.writeHead(file ? 200 : 404, { 'Content-Type': file?.type ?? 'text/plain' }).end(file?.body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

/** Each measurement has a page to itself. A renderer that reports an error has not been measured. */
async function measureInPage(browser, address, name, quality) {
  console.error(`Timing ${name} at ${quality}`);
  const page = await browser.newPage();
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(address);
  const { picture, ...result } = await page.evaluate(
    `import('/${name}.js').then((page) => page.measure('${quality}'))`,
  );
  await page.close();
  if (errors.length > 0) throw new ScriptError(`Errors from ${name} at ${quality}:\n${errors.join('\n')}`);
  const file = path.join(root, pictureFolder, `${name}-${quality}.png`);
  writeFileSync(file, Buffer.from(picture.split(',')[1], 'base64'));
  if (!/swiftshader/i.test(result.adapter)) throw new ScriptError(`${name} ran on ${result.adapter}, not SwiftShader.`);
  if (result.cover < 0.5)
    throw new ScriptError(`Cloud covers less than half of ${file}, so the timing would not be fair.`);
  return result;
}

/** Resolves to `{ quality, ours, peer }` for each quality, and saves each last frame. */
export async function measureSideBySide(qualities) {
  mkdirSync(path.join(root, pictureFolder), { recursive: true });
  const files = await siteFiles();
  const browser = await launchChromium();
  const server = await serve(files);
  const address = `http://127.0.0.1:${server.address().port}/`;
  try {
    const results = [];
    for (const quality of qualities) {
      const ours = await measureInPage(browser, address, 'ours', quality);
      results.push({ quality, ours, peer: await measureInPage(browser, address, 'peer', quality) });
    }
    return results;
  } finally {
    await browser.close();
    server.close();
  }
}
