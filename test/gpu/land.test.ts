import assert from 'node:assert/strict';
import { encode } from 'fast-png';
import { psnr } from '../../engine/bench/statistics';
import { buildingsNear } from '../../engine/runtime/farms';
import { terrainOf } from '../../engine/runtime/terrain';
import { skyAt } from '../../engine/runtime/sky';
import { add } from '../../engine/runtime/vector';
import type { Scene } from '../../schemas/scene';
import { stormsScene, type Json, type Placed } from './fixtures';
import { gpuTest, inTurn } from './harness';
import { play } from './live';
import { aimed, look, requestFor } from './look';
import { assertAbove, assertBelow, assertNear, difference, mean, minus } from './measure';
import { withFirstStatement, withRenderer } from './shader-edits';

const hilly = (storms: Placed[] = [], setting: Json = {}): Promise<Scene> =>
  stormsScene(storms, { terrain: { hills: 900, hillShare: 1, farms: false }, ...setting });

/** A camera 30 m over the lowest ground that is 15 to 25 km south of the origin, looking north. */
function inValley(scene: Scene) {
  const heightAt = (x: number, y: number): number => terrainOf(scene).heightAt(x, y) ?? 0;
  const south = Array.from({ length: 100 }, (_, step) => -15_000 - 100 * step).reduce((a, b) =>
    heightAt(0, b) < heightAt(0, a) ? b : a,
  );
  const altitude = heightAt(0, south) + 30;
  return { heightAt, south, altitude, camera: aimed([0, south, altitude], [0, south + 1000, altitude], 250) };
}

describe('terrain', () => {
  gpuTest('has its skyline where the heights on the CPU put it', async () => {
    const scene = await hilly();
    const { heightAt, south, altitude, camera } = inValley(scene);
    const picture = await look(scene, { camera, view: 'light', width: 64, height: 64 });
    const tops = [4, 20, 36, 52].map((column) => {
      const aside = (picture[column]?.x ?? NaN) / 1000;
      const slopes = Array.from({ length: 4000 }, (_, step) => {
        const north = 15 * (step + 1);
        return (
          (heightAt(aside * north, south + north) -
            altitude -
            (north * north * (1 + aside * aside)) / (2 * 6_360_000)) /
          north
        );
      });
      const top = picture.find(({ value }, index) => index % 64 === column && value > 0);
      assertNear((top?.y ?? NaN) - altitude, 1000 * Math.max(...slopes), 10, `The skyline in column ${column}`);
      return 1000 * Math.max(...slopes);
    });
    assertAbove(Math.max(...tops), 40, 'The highest of them');
  });

  gpuTest('from an image has north at its top and east at its right, and a plain around it', async () => {
    const data = new Uint16Array(33 * 33).map(
      (_, at) => 65_535 * Math.max(1 - Math.hypot((at % 33) - 24, Math.floor(at / 33) - 10) / 5, 0),
    );
    const terrain = { image: 'peak.png', size: [32_000, 32_000], center: [0, 0], heightRange: [0, 3000], farms: false };
    const scene = stormsScene(
      [],
      { terrain },
      { '/peak.png': encode({ data, width: 33, height: 33, depth: 16, channels: 1 }) },
    );
    // The peak is at (8000, 6000). Each camera looks straight at it, from 40 km.
    for (const from of [
      [8000, -34_000],
      [-32_000, 6000],
    ] as const) {
      const picture = await look(scene, { camera: aimed([...from, 1500], [8000, 6000, 1500], 4000), view: 'light' });
      const top = picture.findIndex(({ value }) => value > 0);
      assertNear(picture[top]?.y ?? NaN, 3000 - 126, 250, 'The top, less the curve of the Earth');
      assertNear(top % 48, 23.5, 2, 'Its column');
    }
  });

  gpuTest('hides a storm right up to its skyline in a single frame, with no halo', async ({ device, renderer }) => {
    const white = [
      { changes: [{ shape: { radius: 12_000 }, lighting: { glow: { intensity: 1, extent: [4, 4, 4] } } }] },
    ];
    const [alone, stormy] = await Promise.all([
      hilly([], { layer: { bottom: 0 } }),
      hilly(white, { layer: { bottom: 0 } }),
    ]);
    const shot = { camera: inValley(alone).camera, width: 64, height: 64 };
    const land = await look(alone, { ...shot, view: 'light' });
    /** In the top two rows of land and the two of sky over them: the first frame against the converged picture. */
    const errorOf = async (each: typeof renderer): Promise<number> => {
      const truth = await renderer.renderStill(requestFor(stormy, shot));
      const first = await play(each, [requestFor(alone, shot), requestFor(stormy, shot)]);
      const isEdge = (pixel: number): boolean =>
        (land[pixel - 128]?.value ?? 0) === 0 && (land[pixel + 128]?.value ?? 0) > 0;
      return psnr(
        ...([first, truth].map((bytes) => bytes.filter((_, at) => isEdge(at >> 2))) as [Uint8Array, Uint8Array]),
      );
    };
    const naive = withFirstStatement(
      'end_rays',
      'if true { textureStore(ends_out, id.xy, vec4f(stored_surface(vec2f(id.xy * frame.stride + frame.cell)).distance)); return; }',
    );
    assertAbove(await errorOf(renderer), (await withRenderer(device, naive, errorOf)) + 4, 'PSNR at the skyline');
  });

  gpuTest('shades itself under a low sun', async () => {
    const camera = aimed([0, 0, 20_000], [0, 0, 0], 8000);
    const [noon, evening] = await inTurn([12, 17.7], async (hour) =>
      mean(await look(hilly([], { clock: { hour } }), { camera, view: 'light' })),
    );
    assertAbove(noon, 0.49);
    assertBelow(evening, 0.4);
  });
});

describe('farms', () => {
  const farmed = (hour: number, farms = true, setting: Json = {}): Promise<Scene> =>
    stormsScene([], { terrain: { farms }, clock: { hour }, ...setting });
  async function atHouse() {
    const house = buildingsNear(await farmed(12), [0, 0], 8).find(({ kind }) => kind === 'house') ?? assert.fail();
    const [east, north] = house.heading;
    const middle = add(house.position, [0, 0, 3]);
    return { camera: aimed(add(middle, [-25 * north, 25 * east, 0]), middle, 4), width: 64, height: 32 };
  }

  gpuTest('stand where the runtime puts them, unless switched off, and take the snow on their roofs', async () => {
    const shot = await atHouse();
    const [built, bare] = await inTurn([true, false], (farms) => look(farmed(12, farms), shot));
    assertAbove(difference(built, bare), 0.03);
    const snowy = {
      weather: [{ preset: { clouds: { coverage: 1 }, snow: { intensity: 1, size: 0.1 }, shadow: { sunThrough: 1 } } }],
    };
    const dry = { weather: [{ preset: { clouds: { coverage: 1 }, shadow: { sunThrough: 1 } } }] };
    const above = { ...shot, camera: aimed(add(shot.camera.target, [0, 0, 40]), shot.camera.target, 1.5) };
    const [white, dark] = await inTurn([snowy, dry], async (setting) =>
      mean(await look(farmed(12, true, setting), above)),
    );
    assertAbove(white, 3 * dark, 'The roof under snow');
  });

  gpuTest('shade the ground on the side away from the sun', async () => {
    const { camera } = await atHouse();
    const scene = await farmed(16);
    const [east, north] = skyAt(scene, 0).sun;
    const ratioAt = async (metres: number): Promise<number> => {
      const spot = add(camera.target, [metres * east, metres * north, -3]);
      const shot = { camera: aimed(add(spot, [0, 0, 60]), spot, 0.3), width: 8, height: 8 };
      return mean(await look(scene, shot)) / mean(await look(farmed(16, false), shot));
    };
    assertBelow(await ratioAt(-11), 0.6);
    assertNear(await ratioAt(16), 1, 0.05);
  });

  gpuTest('have warm windows at night, as bright to the eye at dusk as later, and none by day', async () => {
    const shot = await atHouse();
    const windowAt = async (hour: number) => {
      const picture = minus(await look(farmed(hour), shot), await look(farmed(hour, false), shot));
      return picture.reduce((a, b) => (b.red - b.blue > a.red - a.blue ? b : a));
    };
    const [dusk, night, day] = await inTurn([18.75, 20.5, 12], windowAt);
    assertAbove(night.red, 0.8);
    assertBelow(night.blue, 0.3 * night.red);
    assertNear(dusk.red / night.red, 1, 0.25);
    assertBelow(day.red - day.blue, 0.4);
  });
});
