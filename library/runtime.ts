/** `stormwright/runtime`: a scene through time, with its commands, events and queries. It needs no GPU and no DOM. */
export type { Obstruction, QueryOptions } from '../engine/runtime/queries/cloud-queries';
export type { CloudHit, CloudKind } from '../engine/runtime/queries/region';
export { Runtime } from '../engine/runtime/runtime';
export type { Sky } from '../engine/runtime/sky';
export type { StormControls } from '../engine/runtime/storm-controls';
export type { EventName, StormEvent, StormState } from '../engine/runtime/storm-state';
export type { Terrain } from '../engine/runtime/terrain';
export type { WeatherState } from '../engine/runtime/weather';
export type { Command } from '../schemas/commands';
export type { Vec2, Vec3 } from '../schemas/field';
export { World, type WorldOptions } from './world';
