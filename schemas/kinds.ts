import { number, reference, text, type GroupField, type ReferenceField } from './field';
import { flowFields, type FlowMap } from './flow';
import { formatVersion } from './limits';
import { noiseFields, type Noise } from './noise';
import { defaultPreset, presetFields, type Preset } from './preset';
import { profileFields, type Profile } from './profile';
import { checkCues } from './rules/cues';
import { settleFlow } from './rules/flow';
import { settleLightning } from './rules/lightning';
import { settleMotion } from './rules/motion';
import { checkStormNoise, settleNoise } from './rules/noise';
import { checkAnvilProfile, checkProfile } from './rules/profile';
import type { Flag } from './rules/rule';
import { settleScene } from './rules/scene';
import { checkVisibility } from './rules/visibility';
import { checkWeather } from './rules/weather';
import { sceneFields, sceneOf, sceneUnder, type Scene } from './scene';
import { weatherFields, type Weather } from './weather';

export type AssetKindName = 'preset' | 'profile' | 'flow' | 'noise' | 'weather' | 'scene';

export interface AssetKind<Value = unknown> {
  title: string;
  /** The codicon that stands for it in lists. */
  icon: string;
  /** How the names of its files end. */
  suffix: string;
  /** The name of its JSON Schema in `schemas/json/`. */
  schemaFile: string;
  /** The keys that make up its value. */
  body: GroupField<Value>;
  /** Every key that its files may have: those of the body, and those about the file itself. */
  root: GroupField;
  /** Applies the rules that involve several keys, and returns the value as it acts. */
  settle(value: Value, flag: Flag): Value;
  /** The scene that shows the asset. */
  toScene(value: Value): Scene;
}

const header = {
  $schema: text({ default: '', description: 'A JSON Schema, for editors that do not have the extension.' }),
  version: number({
    default: formatVersion,
    range: [1, formatVersion],
    integer: true,
    description: 'The version of the file format. A file in a newer one is refused.',
  }),
  description: text({ default: '', description: 'A note for people. It does not affect the picture.' }),
};

function parent(kind: AssetKindName): ReferenceField {
  const description = `A ${kind} to start from. Groups merge key by key, while a list, curve or colour replaces the whole value.`;
  return reference({ kind, default: undefined, description });
}

const preset: AssetKind<Preset> = {
  title: 'Preset',
  icon: 'cloud',
  suffix: '.storm.json',
  schemaFile: 'storm.schema.json',
  body: presetFields,
  root: { ...presetFields, fields: { ...header, extends: parent('preset'), ...presetFields.fields } },
  settle(value, flag) {
    checkVisibility(value, flag);
    checkAnvilProfile(value, flag);
    checkStormNoise(value, flag);
    return { ...value, motion: settleMotion(value.motion, flag), lightning: settleLightning(value.lightning, flag) };
  },
  toScene: sceneOf,
};

const profile: AssetKind<Profile> = {
  title: 'Vertical profile',
  icon: 'graph-line',
  suffix: '.storm-profile.json',
  schemaFile: 'storm-profile.schema.json',
  body: profileFields,
  root: { ...profileFields, fields: { ...header, ...profileFields.fields } },
  settle(value, flag) {
    checkProfile(value, flag);
    return value;
  },
  toScene: (value) => sceneOf({ ...defaultPreset, profile: value }),
};

const flow: AssetKind<FlowMap> = {
  title: 'Flow map',
  icon: 'compass',
  suffix: '.storm-flow.json',
  schemaFile: 'storm-flow.schema.json',
  body: flowFields,
  root: { ...flowFields, fields: { ...header, ...flowFields.fields } },
  settle: settleFlow,
  toScene: (value) => sceneOf({ ...defaultPreset, flow: value }),
};

const noise: AssetKind<Noise> = {
  title: 'Noise',
  icon: 'symbol-misc',
  suffix: '.storm-noise.json',
  schemaFile: 'storm-noise.schema.json',
  body: noiseFields,
  root: { ...noiseFields, fields: { ...header, extends: parent('noise'), ...noiseFields.fields } },
  settle: settleNoise,
  toScene: (value) => sceneOf({ ...defaultPreset, noise: { ...defaultPreset.noise, [value.previewAs]: value } }),
};

const weather: AssetKind<Weather> = {
  title: 'Weather',
  icon: 'color-mode',
  suffix: '.storm-weather.json',
  schemaFile: 'storm-weather.schema.json',
  body: weatherFields,
  root: { ...weatherFields, fields: { ...header, extends: parent('weather'), ...weatherFields.fields } },
  settle(value, flag) {
    checkWeather(value, flag);
    return value;
  },
  toScene: sceneUnder,
};

const scene: AssetKind<Scene> = {
  title: 'Scene',
  icon: 'device-camera-video',
  suffix: '.storm-scene.json',
  schemaFile: 'storm-scene.schema.json',
  body: sceneFields,
  root: { ...sceneFields, fields: { ...header, ...sceneFields.fields } },
  settle(value, flag) {
    checkCues(value, flag);
    return settleScene(value, flag);
  },
  toScene: (value) => value,
};

export const assetKinds: Record<AssetKindName, AssetKind> = { preset, profile, flow, noise, weather, scene };
export const assetKindNames = Object.keys(assetKinds) as AssetKindName[];

/** What a kind is called within a sentence. */
export function nounFor(kind: AssetKindName): string {
  return assetKinds[kind].title.toLowerCase();
}

/** The kind that a file's name or path stands for. Letter case is ignored, as it is by the editor's file patterns. */
export function assetKindOf(fileName: string): AssetKindName | undefined {
  const name = fileName.toLowerCase();
  return assetKindNames.find((kind) => name.endsWith(assetKinds[kind].suffix));
}

/** Matches every asset below a folder. */
export const assetGlob = `**/*{${assetKindNames.map((kind) => assetKinds[kind].suffix).join(',')}}`;

/** The file names that are assets, for messages. */
export const assetPatterns = assetKindNames.map((kind) => `*${assetKinds[kind].suffix}`).join(' or ');
