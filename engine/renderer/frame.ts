import type { Vec2 } from '../../schemas/field';
import { radians } from '../runtime/math';
import type { ProfileState, StormState } from '../runtime/storm-state';
import { timelineOf } from '../runtime/timeline';
import { fallsOf, type Fall } from './falls';
import type { FrameRequest } from './frame-request';
import { flashesAt, type ActiveFlash } from './flashes';
import type { Encoding } from './passes/composite-pass';
import { isModelOf, modelOf, type SceneModel, type StormModel } from './scene-model';
import { surroundingsAfter, type Surroundings } from './surroundings';

/** A request, with what the scene is doing at its time. */
export interface Frame {
  request: FrameRequest;
  encoding: Encoding;
  model: SceneModel;
  /** Whether the view shows any light. One that does not needs no shadows kept up. */
  isLit: boolean;
  surroundings: Surroundings;
  storms: StormFrame[];
  falls: Fall[];
  flashes: ActiveFlash[];
}

export interface StormFrame {
  model: StormModel;
  state: StormState;
  /** Its state in the previous frame. */
  before: StormState;
  isShown: boolean;
  /** How much its envelope and its cloud have changed since then, each as the turn of a ring that would do as much. */
  reshaped: number;
  stirred: number;
}

/** A storm's whole formation, or the change from one profile key to another, counts as this turn. */
const wholeReshaping = radians(330);
/** Metres that the cloud moves when a ring turns by a radian. */
const typicalRingRadius = 2500;

export function frameAfter(previous: Frame | undefined, request: FrameRequest, encoding: Encoding = 'display'): Frame {
  const { scene, time } = request;
  const states = timelineOf(scene).stateAt(time);
  const model =
    previous?.request.scene === scene && isModelOf(previous.model, states) ? previous.model : modelOf(scene, states);
  const storms = model.storms.flatMap((storm, index) => {
    const state = states[index];
    return state ? stormFrame(storm, state, previous?.storms[index]?.state ?? state) : [];
  });
  const surroundings = surroundingsAfter(previous?.surroundings, request);
  const frame = {
    request,
    encoding,
    model,
    isLit: request.view !== 'opacity' && request.view !== 'steps',
    surroundings,
    storms,
    flashes: request.view === 'final' ? flashesAt(scene, time, states) : [],
  };
  return { ...frame, falls: fallsOf(frame) };
}

export function travelOf({ state, before }: StormFrame): Vec2 {
  return [state.position[0] - before.position[0], state.position[1] - before.position[1]];
}

function stormFrame(model: StormModel, state: StormState, before: StormState): StormFrame {
  const [now, then] = [state.lifecycle, before.lifecycle];
  const aged = Math.abs(now.grown - then.grown) + Math.abs(now.frayed - then.frayed);
  const reshaped = wholeReshaping * (aged + profileChange(before.profile, state.profile));
  const turned = model.fastestRate * Math.abs(state.motion.turned - before.motion.turned);
  const flowed = (model.flowSpeed * Math.abs(state.motion.time - before.motion.time)) / typicalRingRadius;
  const isShown = now.weight > 0;
  const counts = Number(isShown || then.weight > 0);
  return {
    model,
    state,
    before,
    isShown,
    reshaped: counts * reshaped,
    stirred: counts * Math.max(reshaped, turned, flowed),
  };
}

/** The share of the mix of keys that is new, 0–1. */
function profileChange(before: ProfileState, now: ProfileState): number {
  const shareOf = (key: number, { from, to, blend }: ProfileState): number =>
    Number(key === from) * (1 - blend) + Number(key === to) * blend;
  const gains = [...new Set([now.from, now.to])].map((key) => Math.max(shareOf(key, now) - shareOf(key, before), 0));
  return gains.reduce((sum, gain) => sum + gain);
}
