// Values for the shader's `Lightning` and `Bolts`. Like the glow, they are relative to the automatic exposure.
import type { Color, Vec3 } from '../../schemas/field';
import { ease } from '../../schemas/math';
import type { Scene } from '../../schemas/scene';
import { worldFromStorm } from '../runtime/storm-space';
import { add, scale, subtract } from '../runtime/vector';
import type { ActiveFlash, Bolt } from './flashes';
import type { Frame } from './frame';
import type { Struct } from './gpu/struct-buffer';

export const mostBolts = 8;

const boltColor: Color = [0.66, 0.66, 1];
/** Radiance × width in metres of a bolt at its brightest, and the radiance of cloud close to it. */
const channelLight = 55;
const castLight = 0.55;
/** The share of the light that a flash and a bolt throw on their surroundings that still shows by day. */
const byDay = { flash: 0.2, bolt: 0.2 };

/** Each flash's pulse and each one's bolt light, as parts of the greatest. Only the parts enter the history. */
export function sharesOf(flashes: ActiveFlash[]): Record<'pulse' | 'bolt', { peak: number; shares: number[] }> {
  const divided = (values: number[]): { peak: number; shares: number[] } => {
    const peak = Math.max(0, ...values);
    return { peak, shares: values.map((value) => (peak > 0 ? value / peak : 1)) };
  };
  return {
    pulse: divided(flashes.map(({ pulse }) => pulse)),
    bolt: divided(flashes.map(({ lamp }) => lamp?.main ?? 0)),
  };
}

export function lightningUniforms({ request, surroundings, flashes }: Frame): Struct {
  const { layer } = request.scene;
  const { pulse, bolt } = sharesOf(flashes);
  const night = ease((0.06 - surroundings.sky.sun[2]) / 0.2);
  const fromCamera = (world: Vec3): Vec3 =>
    subtract(world, [request.camera.position[0], request.camera.position[1], 0]);
  return {
    count: flashes.length,
    pulse: pulse.peak * (byDay.flash + (1 - byDay.flash) * night),
    bolt_light: scale(boltColor, castLight * bolt.peak * (byDay.bolt + (1 - byDay.bolt) * night)),
    flashes: flashes.map(({ storm: { preset, position }, center, lamp }, index) => {
      const { radius } = preset.shape;
      const { extent, haloExtent, core, body, halo } = preset.lightning.flash;
      const inverse = ([x, y, z]: Vec3): Vec3 => [1 / (x * radius), 1 / (y * radius), 1 / (z * layer.height)];
      const foot = lamp?.ground ?? [0, 0, 0];
      return {
        center: fromCamera(worldFromStorm({ position, radius, layer }, center)),
        share: pulse.shares[index] ?? 0,
        per_extent: inverse(extent),
        per_halo_extent: inverse(haloExtent),
        core: scale(core.color, core.intensity),
        body: scale(body.color, body.intensity),
        halo: scale(halo.color, halo.intensity),
        bolt_foot: fromCamera(foot),
        bolt_top: fromCamera(add(foot, lamp ? openPart(lamp, layer) : [0, 0, 1])),
        bolt_share: lamp ? (bolt.shares[index] ?? 0) : 0,
      };
    }),
  };
}

/** The bolts to draw. If there are too many, the brightest. */
export function boltsOf({ flashes }: Frame): Bolt[] {
  const bolts = flashes.flatMap((flash) => flash.bolts);
  return bolts.length > mostBolts ? bolts.sort((a, b) => b.main - a.main).slice(0, mostBolts) : bolts;
}

export function boltUniforms(bolts: Bolt[], [east, north]: Vec3): Struct {
  return {
    count: bolts.length,
    list: bolts.map(({ ground, main, branches }) => ({
      foot: subtract(ground, [east, north, 0]),
      light: scale(boltColor, channelLight * main),
      branches: Math.min(branches / main, 1),
    })),
  };
}

/** From a bolt's foot to where it leaves the cloud. */
export function openPart({ root, ground }: Bolt, layer: Scene['layer']): Vec3 {
  const [x, y, drop] = subtract(root, ground);
  const height = Math.max(Math.min(drop, layer.bottom - ground[2]), 100);
  const share = height / Math.max(drop, height);
  return [x * share, y * share, height];
}
