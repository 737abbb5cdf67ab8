import assert from 'node:assert/strict';
import { night, plainScene, stormsScene, type Json } from './fixtures';
import { gpuTest, inTurn } from './harness';
import { aimed, fromAbove, fromGround, fromSouth, look, opacity } from './look';
import { around, assertAbove, assertBelow, assertBetween, assertNear, assertRising, difference } from './measure';
import { isFinitePicture, mean, solidIn, type Picture, type Region } from './measure';

const at = (hour: number, exposure: Json = { mode: 'auto', bias: 0 }): Json => ({ clock: { hour }, exposure });
const fixed = (ev100: number, bias = 0): Json => ({ mode: 'fixed', ev100, bias });
const blueOverRed = (picture: Picture, region?: Region): number =>
  mean(picture, region, 'blue') / mean(picture, region, 'red');

describe('daylight', () => {
  gpuTest('the sun lights the east side in the morning and the west side in the afternoon', async () => {
    const isSolid = solidIn(await opacity(plainScene(), fromSouth()));
    const [morning, afternoon] = await inTurn([7.5, 16.5], async (hour) => {
      const picture = await look(plainScene({}, at(hour)), { camera: fromSouth() });
      const side = (sign: number): number =>
        mean(picture, (pixel, index) => isSolid(pixel, index) && sign * pixel.x > 1500);
      return side(1) / side(-1);
    });
    assertAbove(morning, 1.2, 'East over west in the morning');
    assertBelow(afternoon, 1 / 1.2, 'East over west in the afternoon');
  });

  gpuTest('the noon sky is blue, and a low sun reddens the cloud', async () => {
    const upward = { camera: aimed([0, 0, 2], [0, 1000, 1000], 200), width: 8, height: 8 };
    assertAbove(blueOverRed(await look(stormsScene([]), upward)), 1.8, 'Blue over red in the sky');
    const westFace = { camera: aimed([-12_000, 0, 6000], [0, 0, 6000], 2000), width: 16, height: 16 };
    const faces = await inTurn([17.9, 14], (hour) => look(plainScene({}, at(hour)), westFace));
    assertRising(
      faces.map((face) => blueOverRed(face)),
      1.3,
    );
  });

  gpuTest('every hour is finite, and night is dark but not black', async () => {
    const shot = { width: 24, height: 24 };
    const pictures = await inTurn([12, 0, 5.5, 6, 18, 18.6, 24], (hour) => look(plainScene({}, at(hour)), shot));
    for (const picture of pictures) {
      assert.ok(isFinitePicture(picture));
      assertAbove(mean(picture), 0.001);
    }
    const [noon, midnight] = pictures;
    assertBelow(mean(midnight), 0.5 * mean(noon));
    const cloud = solidIn(await opacity(plainScene({}, night), fromGround, shot));
    assertAbove(mean(midnight, cloud), 0.0005, 'The cloud at midnight');
  });

  gpuTest('the shadow on the ground falls away from the sun', async () => {
    const camera = fromAbove(24_000, 0);
    for (const [hour, east] of [
      [8, -10_000],
      [16, 10_000],
    ] as const) {
      const [stormy, clear] = await inTurn([[{}], []], (storms) =>
        look(stormsScene([...storms], at(hour)), { camera }),
      );
      const kept = (x: number): number => mean(stormy, around(x, 2500, 2000)) / mean(clear, around(x, 2500, 2000));
      assertBetween(kept(east), 0.05, 0.8, `The light in the shadow at ${hour}:00`);
      assertNear(kept(-1.5 * east), 1, 0.1, `The light on the sunny side at ${hour}:00`);
    }
  });

  gpuTest('air adds blue haze to a cloud, the more the further away it is', async () => {
    const black = plainScene({ lighting: { baseColor: [0, 0, 0] } });
    const pictures = await inTurn([8000, 30_000, 90_000], (distance) =>
      look(black, { camera: aimed([0, -distance, 4000], [0, 0, 5000], 1500), width: 8, height: 8 }),
    );
    assertRising(
      pictures.map((picture) => mean(picture)),
      1.3,
    );
    assertAbove(blueOverRed(pictures[1]), 1.2);
  });
});

describe('exposure', () => {
  const brightness = async (setting: Json): Promise<number> =>
    mean(await look(plainScene({}, setting), { width: 16, height: 16 }));

  gpuTest('a stop of bias doubles the light in either mode', async () => {
    for (const mode of ['auto', 'fixed']) {
      const [plain, raised] = await inTurn([0, 1], (bias) => brightness(at(12, { mode, ev100: 14, bias })));
      assertNear(raised / plain, 2, 0.01, mode);
    }
  });

  gpuTest('a stop of ev100 halves the light in fixed mode, and does nothing in auto', async () => {
    assertNear((await brightness(at(12, fixed(15)))) / (await brightness(at(12, fixed(14)))), 0.5, 0.005);
    assert.equal(await brightness(at(12, { ev100: 15 })), await brightness(at(12, { ev100: 14 })));
  });

  gpuTest('auto follows the sun down, and fixed does not', async () => {
    const duskOverNoon = async (exposure?: Json): Promise<number> =>
      (await brightness(at(18.3, exposure))) / (await brightness(at(12, exposure)));
    const held = await duskOverNoon(fixed(14));
    assertBelow(held, 0.05);
    assertAbove(await duskOverNoon(), 5 * held);
  });

  gpuTest('the opacity view ignores it', async () => {
    const [plain, dark] = await inTurn([at(12), at(0, fixed(20, -3))], (setting) =>
      opacity(plainScene({}, setting), fromGround),
    );
    assertAbove(mean(plain), 0.1);
    assert.equal(difference(plain, dark), 0);
  });
});
