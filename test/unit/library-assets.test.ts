import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { encode } from 'fast-png';
import { AssetError, loadPreset, loadScene, type Problem } from '../../library/assets';
import { Runtime } from '../../library/runtime';
import { limits } from '../../schemas/limits';

const scenePath = 'scenes/a.storm-scene.json';
const files = {
  [scenePath]: `\uFEFF{\r\n // Saved on Windows\r\n "storms": [{ "preset": "..\\\\雲 #1\\\\100%.storm.json" }, { "preset": "../base.storm.json" }],
    "terrain": { "image": "flat.png", "heightRange": [0, 200] }, }`,
  'scenes/flat.png': encode({ width: 2, height: 2, channels: 1, depth: 16, data: new Uint16Array(4).fill(65_535) }),
  '雲 #1/100%.storm.json': '{ "extends": "../base.storm.json", "seed": 7 }',
  'base.storm.json': '{ "shape": { "radius": 1234 } }',
  'broken.storm.json': '{\n  "shap": {},\n  "flow": "gone.storm-flow.json"\n}',
  'base.storm-4f3a.json': '{ "seed": 5, "anvil": { "coverage": 1.4 } }',
};

async function problemsOf(loading: Promise<unknown>): Promise<Problem[]> {
  const error = await loading.then(() => assert.fail('It loaded.')).catch((thrown) => thrown);
  assert.ok(error instanceof AssetError, error);
  return error.problems;
}

describe("the library's assets", () => {
  let server: Server;
  let site: string;
  let asked: string[];
  beforeEach(() => (asked = []));
  after(() => server.close().closeAllConnections());
  before(async () => {
    server = createServer(({ url = '' }, response) => {
      const path = decodeURIComponent(url.replace(/^\/|\?.*/g, ''));
      asked.push(path);
      if (path.startsWith('huge')) response.writeHead(200, { 'content-length': limits.fileBytes + 1 }).write('{');
      else if (path.startsWith('app/')) response.writeHead(200, { 'content-type': 'text/html' }).end('<!doctype html>');
      else if (path.startsWith('private')) response.writeHead(403).end('{}');
      else response.writeHead(path in files ? 200 : 404).end(files[path]);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    site = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  });

  it('are the same by URL and from text, references and images included, and each is fetched once', async () => {
    const fetched = await loadScene(new URL(`${scenePath}?v=3`, site));
    assert.deepEqual(asked.sort(), Object.keys(files).slice(0, 4).sort());
    assert.deepEqual(await loadScene(`./${scenePath}`, { files }), fetched);
    assert.equal(asked.length, 4);
    const runtime = new Runtime(fetched);
    const { seed, shape } = runtime.storm().state.preset;
    assert.deepEqual([seed, shape.radius, runtime.terrain.heightAt(0, 0)], [7, 1234, 200]);
  });

  it('are refused with the place of each error', async () => {
    const loading = loadScene(`${site}broken.storm.json`);
    const found = (await problemsOf(loading)).map(({ line, code }) => `${line} ${code}`);
    assert.deepEqual(found, ['2 unknown-key', '3 missing-reference']);
    await assert.rejects(
      loading,
      /^AssetError: http.*broken\.storm\.json:2:3: Unknown key.*\n.*:3:\d+: There is no file/,
    );
  });

  it('say why a server gave no file, and refuse one over the limit without waiting for it', async () => {
    const reasons = { none: /does not exist/, 'app/a': /does not exist/, private: /403 Forbidden/, huge: /16 MiB/ };
    for (const [name, reason] of Object.entries(reasons))
      await assert.rejects(loadScene(`${site}${name}.storm.json`), reason);
    await assert.rejects(loadScene('a.storm.json', { files }), /a\.storm\.json:1:1: This file does not exist/);
    await assert.rejects(loadScene('a.storm.json'), /relative to nothing/);
    await assert.rejects(loadScene('{ "seed": 1 }'), /Pass the text of an asset in "files"/);
  });

  it("take a kind, values to set, a caller's fetch and a listener for warnings", async () => {
    const hashed = `${site}base.storm-4f3a.json`;
    assert.equal((await problemsOf(loadScene(hashed)))[0]?.code, 'wrong-kind');
    const codes: string[] = [];
    const preset = await loadPreset(hashed, {
      set: { 'shape.radius': 900 },
      onWarning: ({ code }) => codes.push(code),
    });
    assert.deepEqual([preset.seed, preset.shape.radius, preset.anvil.coverage, codes], [5, 900, 1, ['clamped']]);
    await assert.rejects(loadPreset(hashed, { set: { 'shape.raduis': 1 } }), /set shape\.raduis: .*"radius"/);
    const own = await loadPreset('game:/a.storm.json', { fetch: async () => new Response('{ "seed": 9 }') });
    assert.equal(own.seed, 9);
  });

  it('may be held as an ArrayBuffer, but not as parsed JSON', async () => {
    const held = (content: unknown) => loadPreset('a.storm.json', { files: { 'a.storm.json': content as string } });
    assert.equal((await held(await new Blob(['{ "seed": 77 }']).arrayBuffer())).seed, 77);
    await assert.rejects(held({ seed: 77 }), /"a.storm.json" in "files" must be text or bytes/);
  });

  it('include the built-in presets and weathers', async () => {
    assert.notDeepEqual(await loadPreset('builtin:mothership'), await loadPreset('builtin:default'));
    assert.ok(new Runtime(await loadScene('builtin:storm')).weather().weather.rain.intensity > 0);
    await assert.rejects(loadPreset('builtin:mothershp'), /Did you mean "builtin:mothership"/);
  });

  it('can be played by several runtimes, each with commands of its own', async () => {
    const scene = await loadScene('builtin:default');
    const [first, second] = [new Runtime(scene), new Runtime(scene)];
    first.storm().hide();
    const states = [first, second, new Runtime(scene)].map((runtime) => runtime.storm().state.lifecycle.state);
    assert.deepEqual(states, ['hidden', 'mature', 'mature']);
  });
});
