/** What the runtime reports: the state of a storm at one time, and the events that lead to it. */
import type { Vec2, Vec3 } from '../../schemas/field';
import type { Preset } from '../../schemas/preset';

export interface LifecycleState {
  state: 'hidden' | 'forming' | 'mature' | 'dissolving';
  /** grown × (1 − frayed). It moves at 1 / `createSeconds` or 1 / `dissolveSeconds`. */
  weight: number;
  /** How far the tower has risen and the anvil has spread, 0–1. */
  grown: number;
  /** How much has frayed away from the base, 0–1. */
  frayed: number;
}

export interface MotionState {
  enabled: boolean;
  paused: boolean;
  /** The motion clock in seconds, before `timeScale`. */
  time: number;
  /** The motion clock, weighted by the lifecycle, while motion was enabled. A ring's phase is its rate times this. */
  turned: number;
}

export interface ProfileState {
  /** Indices into `preset.profile.keys`, and the share of `to` in the mix. */
  from: number;
  to: number;
  blend: number;
  /** The playhead in seconds. */
  time: number;
  transport: 'stopped' | 'forward' | 'reverse' | 'paused';
  loop: boolean;
  /** The index of the key that is shown while stopped. */
  selected: number;
  /** Why the sequence cannot play, if it cannot: a clause to follow "because". */
  cannotPlay?: string;
}

export interface Flash {
  sequence: number;
  /** How far the sequence has run, 0–1. */
  phase: number;
  /** The pulse curve at that phase, times the lifecycle weight. */
  pulse: number;
  /** In storm space. */
  center: Vec3;
}

export interface Strike {
  /** 32 bits that are the bolt's own, for its shape and its thunder. */
  seed: number;
  /** In the world. */
  root: Vec3;
  ground: Vec3;
}

export interface LightningState {
  playing: boolean;
  /** Present while a sequence runs. */
  flash?: Flash;
  /** Those of the running sequence so far, oldest first. `age` is in seconds. */
  strikes: (Strike & { age: number })[];
}

export interface StormState {
  id: string;
  position: Vec2;
  velocity: Vec2;
  /** As it acts, with the wind that its flow map gives. It is the same object until a command changes it. */
  preset: Preset;
  lifecycle: LifecycleState;
  /** The durations in force: the preset's, until a command sets them. */
  formation: Preset['formation'];
  motion: MotionState;
  profile: ProfileState;
  lightning: LightningState;
}

/** `position` is the middle of the flash in the world. `interrupted` tells that a sequence did not run to its end. */
export type EventDetail =
  | { event: 'formationComplete' | 'dissolutionComplete' }
  | { event: 'lightningStart'; sequence: number; position: Vec3 }
  | { event: 'lightningPulse'; sequence: number; pulse: number }
  | { event: 'lightningCue'; sequence: number; index: number; strikes: boolean }
  | ({ event: 'lightningStrike'; sequence: number; index: number } & Strike)
  | { event: 'lightningFinish'; sequence: number; interrupted: boolean };

export type StormEvent = { time: number; storm: string } & EventDetail;
export type EventName = StormEvent['event'];
