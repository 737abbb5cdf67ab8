import { fingerprint } from '../../schemas/fingerprint';
import type { FlowMap } from '../../schemas/flow';
import { isPainted } from '../../schemas/paint/flow';
import type { Preset } from '../../schemas/preset';
import type { Scene } from '../../schemas/scene';
import { ringRates } from '../runtime/rings';
import { steersAnvil } from '../runtime/steering';
import { leaningBox, uprightBox, type Box } from '../runtime/storm-extent';
import type { StormState } from '../runtime/storm-state';
import { stormParts, type StormParts } from '../runtime/structure';
import type { Struct } from './gpu/struct-buffer';
import { Latest } from '../runtime/latest';
import { steadyStormUniforms } from './storm-uniforms';

/** What the passes need of a scene, worked out once. A bake is redone only when its key changes. */
export interface SceneModel {
  key: string;
  /** Hidden ones too, so that showing one bakes no shape. */
  storms: StormModel[];
  /** Storms that the textures have room for, and the side of the shape maps, which all storms share. */
  slots: number;
  mapSide: number;
  /** The flow maps that have paint. Storms that use the same one share it. */
  flows: FlowMap[];
  flowSide: number;
}

export interface StormModel {
  /** The runtime's preset, and the same with its motion switched as the runtime has it. */
  source: Preset;
  preset: Preset;
  parts: StormParts;
  /** In its local space. */
  hull: Box;
  /** Its place in the scene's `flows`, or -1. */
  flowSlot: number;
  /** Radians per second of the fastest noise, and metres per second of the fastest flow. */
  fastestRate: number;
  flowSpeed: number;
  /** The members of the shader's `Storm` that do not change with time or camera. */
  uniforms: Struct;
  /** The members that seldom change. */
  latest: Record<'lightSpace' | 'structure' | 'lighting' | 'life', Latest<Struct>>;
  profileKey: string;
  shapeKey: string;
  envelopeKey: string;
  visibilityKey: string;
  lightKey: string;
}

/** Whether no command has changed what the model was made from. */
export function isModelOf({ storms }: SceneModel, states: StormState[]): boolean {
  return states.every(
    ({ preset, motion }, index) =>
      storms[index]?.source === preset && storms[index].preset.motion.enabled === motion.enabled,
  );
}

export function modelOf(scene: Scene, states: StormState[]): SceneModel {
  const mapSide = Math.max(1, ...states.map(({ preset }) => preset.shape.resolution));
  const painted = states.map(({ preset }) => preset.flow).filter((flow) => paintKey(flow) !== '');
  const flows = new Map(painted.map((flow) => [paintKey(flow), flow]));
  const storms = states.map((state) => {
    const flowSlot = [...flows.keys()].indexOf(paintKey(state.preset.flow));
    return stormModel(state, scene, mapSide, flowSlot);
  });
  const placed = scene.storms.map((storm, index) => ({ ...storm, preset: storms[index]?.preset }));
  return {
    key: fingerprint({ ...scene, storms: placed, cameras: undefined, cues: undefined }),
    storms,
    slots: Math.max(1, storms.length),
    mapSide,
    flows: [...flows.values()],
    flowSide: Math.max(1, ...painted.map(({ resolution }) => resolution)),
  };
}

/** Empty for a flow map that does nothing. */
function paintKey({ enabled, resolution, layers }: FlowMap): string {
  return enabled && Object.values(layers).some(isPainted) ? fingerprint([resolution, layers]) : '';
}

function stormModel(state: StormState, { layer }: Scene, mapSide: number, flowSlot: number): StormModel {
  const preset = { ...state.preset, motion: { ...state.preset.motion, enabled: state.motion.enabled } };
  const { seed, shape, anvil, curves, density, motion, structure, profile, flow, noise } = preset;
  const fastestBand = Math.max(motion.carrierMultiplier, motion.erosionMultiplier, motion.curlMultiplier);
  const parts = stormParts(preset, layer);
  const box = uprightBox(preset, layer, parts);
  const hull = leaningBox(box, parts);
  const steering = steersAnvil(flow) && [flow.resolution, flow.layers.upper];
  const shapeKey = fingerprint([seed, shape, anvil, curves, structure.anvilPlume, steering, noise.shape]);
  const profileKey = fingerprint(profile.keys.map((key) => ({ ...key, time: undefined })));
  const envelopeKey = shapeKey + profileKey + fingerprint([layer, structure, density.amount > 0]);
  return {
    source: state.preset,
    preset,
    parts,
    hull,
    flowSlot,
    fastestRate: fastestBand * Math.max(...ringRates(preset).map(Math.abs)),
    flowSpeed: flowSlot < 0 ? 0 : (2 * Math.max(...flow.strength)) / flow.cycleSeconds,
    uniforms: steadyStormUniforms({ preset, parts, box, hull }, layer, mapSide),
    latest: { lightSpace: new Latest(), structure: new Latest(), lighting: new Latest(), life: new Latest() },
    profileKey,
    shapeKey,
    envelopeKey,
    visibilityKey: envelopeKey + density.amount,
    lightKey: envelopeKey + fingerprint([density, motion, noise, flowSlot >= 0 && flow]),
  };
}
