import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { psnr } from '../../engine/bench/statistics';
import { AssetError, loadScene } from '../../library/assets';
import { Exporter } from '../../library/export';
import { StormRenderer, type StormFrame } from '../../library/renderer';
import { Runtime, type Vec3 } from '../../library/runtime';
import { overflowing } from '../unit/materials';
import { plainScene, stormsScene } from './fixtures';
import { bytesOf, camera, game, side, type Conventions, type Panel } from './game';
import { gpuTest, session } from './harness';
import { play } from './live';
import { requestFor } from './look';
import { assertAbove, assertBelow, assertNear } from './measure';

const yUp: Conventions = { world: { up: 'y' } };
/** One that is nearer than the storm and one beyond it, each half over it and half over the sky. */
const panels: Panel[] = [
  [1000, [2, 14, 22, 20]],
  [90_000, [0, 26, 22, 32]],
];
const pixelOf = (bytes: Uint8Array, x: number, y: number) =>
  [...bytes.subarray(4 * (side * y + x))].slice(0, 4) as Vec3;
const rednessOf = (bytes: Uint8Array, x: number, y: number) => pixelOf(bytes, x, y)[0] - pixelOf(bytes, x, y)[1];

describe("the library's renderer", () => {
  let device: GPUDevice;
  let storm: StormRenderer;
  let runtime: Runtime;
  before(async () => {
    ({ device } = await session());
    storm = await StormRenderer.create(device);
    runtime = new Runtime(await plainScene());
    await storm.prepare(runtime);
  });
  after(() => storm?.destroy());

  /** From a cut, so that the same frames give the same pixels. */
  function drawn(conventions: Conventions, changes: Partial<StormFrame> = {}, things = panels): GPUTexture {
    const { drawPanels, frame } = game(device, conventions, things);
    for (let step = 0; step <= 16; step++) {
      drawPanels();
      const backdrop = step === 0 ? 'sky' : changes.backdrop;
      storm.draw({ runtime, quality: 'low', ...frame, ...changes, backdrop });
    }
    return frame.target;
  }
  const seen = (...args: Parameters<typeof drawn>) => bytesOf(device, drawn(...args));

  gpuTest('draws what the preview draws, into a target of any format, and tone-maps an HDR one alike', async (gpu) => {
    const request = requestFor(await plainScene(), { camera });
    const expected = await play(gpu.renderer, [{ ...request, backdrop: 'sky' }, ...Array(16).fill(request)]);
    const pictures = [];
    for (const format of ['rgba8unorm', 'bgra8unorm-srgb'] as const) {
      pictures.push(await seen({ ...yUp, format }, { depth: undefined }));
    }
    const { target } = game(device, yUp, []).frame;
    storm.toneMap(drawn({ ...yUp, format: 'rgba16float' }, { depth: undefined }), target);
    for (const picture of [...pictures, await bytesOf(device, target)])
      assertAbove(psnr(picture, expected), 38, 'PSNR');
  });

  gpuTest("is cut by a game's near things and hides its far ones, whatever its axes, units and depth", async () => {
    const first = await seen(yUp);
    for (const x of [4, 20]) assertAbove(rednessOf(first, x, 17), 230, 'The near panel');
    assertAbove(rednessOf(first, 2, 29), 20, 'The far panel, in haze');
    assertBelow(rednessOf(first, 20, 29), 5, 'The far panel, behind the storm');
    const others: Conventions[] = [
      { world: { up: 'z', origin: [40_000, -9000, 300] }, isReversed: true },
      { world: { up: 'y', leftHanded: true, metresPerUnit: 100 }, depthFormat: 'depth24plus-stencil8' },
      { world: { up: 'z', leftHanded: true, metresPerUnit: 0.01 }, isReversed: true, sampleCount: 4 },
    ];
    for (const conventions of others)
      assertAbove(psnr(await seen(conventions), first), 38, JSON.stringify(conventions));
  });

  gpuTest('leaves no speck of the storm on a near tower, however wide that is', async () => {
    for (const right of [22, 28, 29, 32, 38]) {
      const picture = await seen(yUp, {}, [[300, [16, 0, right, side]]]);
      const greens = picture.filter((_, at) => at % 4 === 1 && (at >> 2) % side >= 16 && (at >> 2) % side < right);
      assertBelow(Math.max(...greens), 8, `The green on a tower ${right - 16} pixels wide`);
    }
  });

  gpuTest('keeps the outlines of a multisampled target smooth, with none of its clear colour', async () => {
    const picture = await seen({ ...yUp, sampleCount: 4 }, {}, [[1000, [0, 0, 2.5, 12]]]);
    const [inside, edge, outside] = [1, 2, 3].map((x) => pixelOf(picture, x, 4)[2]) as Vec3;
    assertAbove(outside - inside, 80, 'The blue of the sky');
    assertNear(edge, (inside + outside) / 2, 4, 'The blue of a half-covered pixel');
  });

  gpuTest("leaves the game's own sky without a backdrop, and draws the commands of the runtime", async () => {
    const own = new Runtime(await plainScene());
    const cloudy = await seen(yUp, { runtime: own, backdrop: 'none' }, []);
    assert.deepEqual([pixelOf(cloudy, 1, 1), pixelOf(cloudy, 24, 24)[3]], [[0, 0, 0, 0], 255]);
    own.storm().hide();
    assert.equal(pixelOf(await seen(yUp, { runtime: own, backdrop: 'none' }, []), 24, 24)[3], 0);
  });

  gpuTest("gives the light at a game's points, in its axes and exposure, with the storm's shadow", async () => {
    const morning = new Runtime(await stormsScene([{}], { clock: { hour: 9 } }));
    const [east, north, up] = morning.sky().sun;
    const inShadow = [(-6000 * east) / up, 0, (6000 * north) / up];
    const probes = [[30_000, 0, 0], inShadow];
    drawn(yUp, { runtime: morning, probes });
    const [open = assert.fail(), shaded = assert.fail(), ...more] = await storm.readLights();
    assert.deepEqual(more, []);
    [east, up, -north].forEach((expected, axis) => assertNear(open.toSun[axis] ?? NaN, expected, 1e-5));
    assertNear(open.sunShare, 1, 0.01);
    assertBelow(shaded.sunShare + shaded.sun[1] / open.sun[1], 0.01);
    assertNear(open.sun[1] / open.exposure, 100_000, 20_000, 'The sun in lux');
    assertAbove(open.sky[2], 1.5 * open.sky[0], 'The blue of the sky');
    assertBelow(shaded.ground[1], 0.5 * open.ground[1]);

    const [usual, dim] = [
      await seen(yUp, { runtime: morning }),
      await seen(yUp, { runtime: morning, probes, exposure: open.exposure / 4 }),
    ];
    assertNear((await storm.readLights())[0]?.sun[1] ?? NaN, open.sun[1] / 4, 0.01);
    assertBelow(pixelOf(dim, 40, 2)[2], 0.6 * pixelOf(usual, 40, 2)[2]);
  });

  gpuTest("draws a scene's own material, and names the line of one that does not compile", async () => {
    const text = readFileSync('examples/materials/minimal.wgsl', 'utf8');
    const runtimeWith = async (material: string) => {
      const files = {
        'a.storm-scene.json': '{ "storms": [], "clouds": { "material": "a.wgsl" } }',
        'a.wgsl': material,
      };
      return new Runtime(await loadScene('a.storm-scene.json', { files }));
    };
    const broken = await runtimeWith(overflowing);
    await assert.rejects(
      storm.prepare(broken),
      (error) => error instanceof AssetError && /^a\.wgsl:\d+:/.test(error.message),
    );
    const own = await runtimeWith(text);
    await storm.prepare(own);
    const alphas = (await seen(yUp, { runtime: own, backdrop: 'none' }, [])).filter((_, at) => at % 4 === 3);
    assertAbove(Math.max(...alphas), 100, 'The cloud');
  });

  gpuTest('says what is wrong with a frame, and draws the next', async () => {
    const { frame } = game(device, yUp, []);
    const texture = (size: number, usage: number) =>
      device.createTexture({ size: [size, side], format: 'depth32float', usage });
    const faults: [object, RegExp][] = [
      [{ runtime: runtime.scene }, /must be a Runtime/],
      [{ world: { up: 'y' } }, /must be a World/],
      [{ target: frame.target.createView() }, /not a view/],
      [{ depth: texture(side, GPUTextureUsage.RENDER_ATTACHMENT) }, /"depth" needs the usage TEXTURE_BINDING/],
      [{ depth: texture(7, GPUTextureUsage.TEXTURE_BINDING) }, /7 × 48.*48 × 48/],
      [{ depth: frame.target }, /depth format/],
      [{ quality: 'reference' }, /"low", "medium", "high"/],
      [{ target: texture(side, GPUTextureUsage.RENDER_ATTACHMENT) }, /depth32float, which this device cannot blend/],
      [{ probes: [[0, 0, NaN]] }, /"probes" must be/],
      [{ exposure: NaN }, /above 0/],
      [{ probes: Array(1025).fill([0, 0, 0]) }, /limit is 1024/],
    ];
    for (const [fault, message] of faults) assert.throws(() => storm.draw({ runtime, ...frame, ...fault }), message);
    assertAbove(rednessOf(await seen(yUp, { probes: [] }), 4, 17), 230);
    assert.deepEqual(await storm.readLights(), []);
  });
});

describe("the library's exporter", () => {
  gpuTest('makes files in memory, one call after another, and refuses a bad call or a cancelled one', async (gpu) => {
    const exporter = await Exporter.create(gpu.device);
    const runtime = new Runtime(await plainScene({}, { cameras: [camera] }));
    const { scene } = runtime;
    const bytesIn = async (file?: File) => new Uint8Array(await (file ?? assert.fail()).arrayBuffer());
    const shares: number[] = [];
    const [[picture], volume] = await Promise.all([
      exporter.export(scene, { format: 'picture', name: 'a.png', time: 3, options: { size: '24x16', quality: 'low' } }),
      exporter.export(scene, {
        format: 'ktx2',
        name: 'a.ktx2',
        options: { resolution: 16, bits: 8 },
        onProgress: (share) => shares.push(share),
      }),
    ]);
    const expected = await gpu.renderer.renderStill(requestFor(scene, { camera, time: 3, width: 24, height: 16 }));
    const { data, channels } = decode(await bytesIn(picture));
    assert.deepEqual([...data], [...expected.filter((_, at) => at % 4 < channels)]);
    assert.deepEqual([volume.map(({ name }) => name), shares.at(-1)], [['a.ktx2', 'a.ktx2.json'], 1]);
    // Its width, height and depth follow the identifier, the format and the size of a value.
    const sides = new Uint32Array((await bytesIn(volume[0])).buffer, 20, 3);
    assert.equal(Math.max(...sides), 16);

    const refusals: [object, RegExp][] = [
      [{ format: 'video' }, /"format" must be .*vdb/],
      [{ name: 'a.png' }, /extension of "name" must be .*\.vdb/],
      [{ options: { resolution: 5000 } }, /"resolution" must be/],
      [{ options: { size: 5 } }, /option must be .*resolution.*"size"/],
      [{ time: -1 }, /"time" must be/],
      [{ format: 'textures', options: { flipGreen: 1 } }, /"flipGreen" must be/],
      [{ signal: AbortSignal.abort(new Error('Enough.')) }, /Enough/],
    ];
    for (const [fault, message] of refusals) {
      await assert.rejects(exporter.export(scene, { format: 'vdb', name: 'a.vdb', ...fault }), message);
    }

    const volumeNow = async () => {
      const request = { format: 'ktx2', name: 'a.ktx2', options: { resolution: 8, bits: 8 } } as const;
      const [file, sidecar] = await exporter.export(runtime.scene, request);
      const { extinctionPerMetre, size } = JSON.parse((await sidecar?.text()) ?? '');
      const voxels = (await bytesIn(file)).subarray(-size[0] * size[1] * size[2]);
      return { extinctionPerMetre, side: Math.max(...size), hasCloud: voxels.some((byte) => byte > 0) };
    };
    const { preset } = runtime.state()[0] ?? assert.fail();
    runtime.storm().applyPreset({ ...preset, density: { ...preset.density, amount: 0.2 } });
    assert.deepEqual(await volumeNow(), { extinctionPerMetre: 0.2, side: 8, hasCloud: true });
    runtime.storm().hide();
    assert.equal((await volumeNow()).hasCloud, false);
    await exporter.destroy();
    await assert.rejects(volumeNow(), /destroyed/);
  });
});
