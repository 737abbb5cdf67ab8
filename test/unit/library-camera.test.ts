import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { mat4d, vec3d } from 'wgpu-matrix';
import { cameraAxes } from '../../engine/renderer/lens';
import { add, dot, scale, subtract } from '../../engine/runtime/vector';
import { hostCamera } from '../../library/host-camera';
import { World, type Vec3 } from '../../library/runtime';
import { assertClose } from './close-to';

const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });
const within = (reach: number) => fc.tuple(...[0, 1, 2].map(() => between(-reach, reach))) as fc.Arbitrary<Vec3>;

/** Each takes the edges of the near plane, one unit away. */
const projections = {
  standard: (l: number, r: number, b: number, t: number) => mat4d.frustum(l, r, b, t, 1, 1e6),
  reversed: (l: number, r: number, b: number, t: number) => mat4d.frustumReverseZ(l, r, b, t, 1, 1e6),
  'reversed, with no far plane': (l: number, r: number, b: number, t: number) => mat4d.frustumReverseZ(l, r, b, t, 1),
};

describe("a game's camera", () => {
  it('has its axes where each convention puts them', () => {
    const northOf = (up: 'y' | 'z', leftHanded: boolean) => new World({ up, leftHanded }).toGame([1, 2, 3]);
    assertClose(northOf('y', false), [1, 3, -2]);
    assertClose(northOf('y', true), [1, 3, 2]);
    assertClose(northOf('z', false), [1, 2, 3]);
    assertClose(northOf('z', true), [1, -2, 3]);
    assertClose(new World({ up: 'y', metresPerUnit: 0.01, origin: [5, 6, 7] }).toScene([100, 200, 300]), [6, 3, 9]);
    assert.throws(() => new World({ up: 'y' }).toScene({ x: 1, y: 2, z: 3 } as never), /three finite numbers/);
  });

  it('puts each point on the same pixel as ours does, and its depth gives its distance', async () => {
    const worlds = fc.record({
      up: fc.constantFrom('y' as const, 'z' as const),
      leftHanded: fc.boolean(),
      metresPerUnit: fc.constantFrom(1, 0.01, 10),
      origin: within(1e6).map(([east, north]): Vec3 => [east, north, 20_000]),
    });
    const edges = fc.tuple(between(-1, 0.2), between(0.3, 2), between(-1, 0.2), between(0.3, 2));
    const kinds = fc.constantFrom(...Object.values(projections));
    const property = fc.property(worlds, within(1000), within(3), edges, kinds, within(900), (...given) => {
      const [options, eye, turns, sides, project, aside] = given;
      const world = new World(options);
      const place = mat4d.rotateZ(mat4d.rotateY(mat4d.rotateX(mat4d.translation(eye), turns[0]), turns[1]), turns[2]);
      // A left-handed camera looks along its +Z.
      const flip = mat4d.scaling([1, 1, options.leftHanded ? -1 : 1]);
      const [view, projection] = [mat4d.inverse(place), mat4d.multiply(project(...sides), flip)];
      const point = vec3d.transformMat4(vec3d.transformMat4(add(aside, [0, 0, -1000]), flip), place);
      const [x = NaN, y = NaN, stored = NaN] = vec3d.transformMat4(point, mat4d.multiply(projection, view));

      const { camera, depth } = hostCamera(view, projection, world);
      const { forward, right, up, center } = cameraAxes({ camera, width: 200, height: 100 } as never);
      const to = subtract(world.toScene(point), camera.position);
      const along = (axis: Vec3) => dot(to, axis) / dot(axis, axis) / dot(to, forward);
      assertClose([center[0] + 100 * along(right), center[1] - 50 * along(up)], [100 + 100 * x, 50 - 50 * y], 0.01);
      const ray = add(add(scale(depth.rays[0], x), scale(depth.rays[1], y)), depth.rays[2]);
      const distance = (Math.hypot(...ray) * depth.scale) / (stored - dot(depth.slope, [x, y, 1]));
      assertClose(distance / Math.hypot(...to), 1, 1e-4);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('is refused if it is no perspective camera, or if it disagrees with its world', () => {
    const [world, view, lens] = [new World({ up: 'y' }), mat4d.identity(), mat4d.perspective(1, 1, 1, 100)];
    assert.equal(hostCamera(view, lens, world).camera.position[2], 1);
    assert.throws(() => hostCamera(view, mat4d.ortho(-1, 1, -1, 1, 1, 9), world), /perspective/);
    assert.throws(() => hostCamera(mat4d.translation([NaN, 0, 0]), lens, world), /perspective/);
    assert.throws(() => hostCamera([1, 2, 3], lens, world), /16 numbers/);
    assert.throws(() => hostCamera(view, lens, new World({ up: 'y', leftHanded: true })), /mirrored/);
    assert.throws(() => new World({} as never), /"up" must be/);
    assert.throws(() => new World({ up: 'y', metresPerUnit: 0 }), /above 0/);
  });
});
