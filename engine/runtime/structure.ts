// The parts of a supercell as shapes in the storm's upright space: its local space before the tilt shears it.
import { evaluateCurve } from '../../schemas/curve';
import type { Vec2, Vec3 } from '../../schemas/field';
import type { Preset } from '../../schemas/preset';
import type { Scene } from '../../schemas/scene';
import { hasAnvil, plumeOutline } from './anvil';
import type { GrowingPart } from './growth';
import { clamp, radians } from './math';
import { handedness } from './rings';

/** A column of cloud with one domed end and one flat end. Lengths are metres. */
export interface Puff {
  /** On its axis, where the dome begins. */
  center: Vec3;
  /** Along and across the wind, and the dome's height, which is negative for one that hangs. */
  radii: Vec3;
  /** Share of the radii over which its support rises from 0 to 1. The wider, the larger its billows. */
  ramp: number;
  /** Altitude of the flat end, and the distance over which it fades. */
  end: number;
  endFade: number;
  /** Multiplies its support. */
  gain: number;
  /** Each 0–1: soft and fibrous; torn; carried round by the rings (or else still); absent where the body has an eye. */
  ice: number;
  ragged: number;
  turning: number;
  overBody: number;
  /** How far the striations carry on over it, 0–1. */
  plated: number;
  growsWith: GrowingPart;
}

export interface Rain {
  center: Vec2;
  radius: number;
  top: number;
  /** Per metre. */
  extinction: number;
}

export interface Funnel {
  center: Vec2;
  radius: number;
  top: number;
  tip: number;
  /** How far upwind the foot trails. */
  trail: number;
  /** 0–1. */
  dust: number;
}

export interface StormParts {
  puffs: Puff[];
  rain?: Rain;
  funnel?: Funnel;
  /** How far downwind the tilt carries the top. */
  lean: number;
}

/** What the parts are placed by. */
interface Site {
  preset: Preset;
  radius: number;
  /** The altitudes of the storm's slab at a distance from the axis, in body radii. */
  slabAt(x: number): { base: number; top: number; depth: number };
  /** Metres from an offset in body radii. A clockwise storm is the mirror image of an anticlockwise one. */
  place(offset: Vec2): Vec2;
  /** 0 for a storm with no body, which has no parts either. */
  presence: number;
}

const plain = { gain: 1, ice: 0, ragged: 0, turning: 0, overBody: 0, plated: 0 };

/** Rain of full strength under cloud of the default density hides what is 3 km into it. */
const rainExtinctionShare = 0.018;

export function stormParts(preset: Preset, layer: Scene['layer']): StormParts {
  const { shape, curves, structure } = preset;
  const site: Site = {
    preset,
    radius: shape.radius,
    slabAt(x) {
      const base = layer.bottom + layer.height * evaluateCurve(curves.layerBottom, Math.min(x, 1));
      const top = layer.bottom + layer.height * evaluateCurve(curves.layerTop, Math.min(x, 1));
      return { base, top, depth: Math.max(top - base, 0) };
    },
    place: ([x, y]) => [x * shape.radius, y * shape.radius * handedness(preset)],
    presence: clamp(2 * Math.max(...curves.bodyCoverage.map(([, y]) => y)), 0, 1),
  };
  const puffs = [overshoot, plumeKeel, wallCloud, rainBank, flankingLine].flatMap((part) => part(site));
  return {
    puffs: puffs.filter(({ radii, gain, endFade }) => gain > 0 && endFade > 0 && Math.abs(radii[2]) >= 1),
    rain: rain(site),
    funnel: funnel(site),
    lean: layer.height * Math.tan(radians(structure.tilt.strength * structure.tilt.degrees)),
  };
}

/** Brings a part in over the first quarter of its strength, so that it does not appear at once. */
function onset(strength: number): number {
  return Math.min(4 * strength, 1);
}

function overshoot({ preset, radius, slabAt }: Site): Puff[] {
  const { strength, height, radius: width } = preset.structure.overshoot;
  const { top, depth } = slabAt(0);
  const rise = strength * height * depth;
  const sunk = 0.24 * depth;
  return [
    {
      ...plain,
      center: [0.05 * radius, 0, top - sunk],
      radii: [1.3 * width * radius, 1.2 * width * radius, rise + sunk],
      ramp: 0.55,
      end: top - sunk,
      endFade: 0.5 * sunk,
      gain: onset(strength),
      overBody: 1,
      growsWith: 'overshoot',
    },
  ];
}

/** The plume hangs lowest just downwind of the tower, where the heaviest ice falls out. */
function plumeKeel({ preset, radius, slabAt, place }: Site): Puff[] {
  if (!hasAnvil(preset)) return [];
  const { top, depth } = slabAt(1);
  const { length } = plumeOutline(preset);
  const fill = preset.anvil.strength * evaluateCurve(preset.curves.anvilFill, 0.4);
  return [
    {
      ...plain,
      center: [...place([1.1 + 0.12 * length, 0.15]), top - 0.14 * depth],
      radii: [(0.7 + 0.22 * length) * radius, 0.95 * radius, -0.36 * depth * preset.anvil.depth],
      ramp: 0.9,
      end: top - 0.05 * depth,
      endFade: 0.1 * depth,
      gain: fill * onset(preset.structure.anvilPlume.strength),
      ice: 0.6,
      growsWith: 'keel',
    },
  ];
}

function wallCloud({ preset, radius, slabAt, place }: Site): Puff[] {
  const { strength, radius: width, drop, offset } = preset.structure.wallCloud;
  const { base, depth } = slabAt(Math.hypot(...offset));
  const hang = strength * drop * base;
  const [x, y] = place(offset);
  const wall = {
    ...plain,
    end: base + 0.08 * depth,
    endFade: 0.03 * depth,
    gain: onset(strength),
    overBody: 1,
    turning: 1,
    plated: 0.55,
    growsWith: 'wallCloud' as const,
  };
  const size = width * radius;
  return [
    { ...wall, center: [x, y, base - 0.35 * hang], radii: [size, size, -0.65 * hang], ramp: 1, ragged: 0.6 },
    // The tail, which points to the rain that feeds it.
    {
      ...wall,
      center: [x + 0.8 * size, y, base - 0.1 * hang],
      radii: [1.3 * size, 0.6 * size, -0.6 * hang],
      ramp: 0.9,
      ragged: 1,
    },
  ];
}

/** A low shelf that the rain falls from, and a veil that narrows down to it from the top of the storm. */
function rainBank({ preset, radius, slabAt, place, presence }: Site): Puff[] {
  const { strength, radius: width, offset } = preset.structure.rainCore;
  const { base, depth } = slabAt(Math.hypot(...offset));
  const size = width * radius;
  const [x, y] = place(offset);
  const bank = { ...plain, gain: presence * onset(strength) };
  const shelf: Puff = {
    ...bank,
    center: [0.75 * x, y, base + 0.03 * depth],
    radii: [1.25 * size, 0.95 * size, 0.26 * depth],
    ramp: 1,
    end: base - 0.02 * depth,
    endFade: 0.06 * depth,
    ice: 0.36,
    ragged: 0.9,
    plated: 0.6,
    growsWith: 'shelf',
  };
  const veil: Puff = {
    ...bank,
    center: [0.9 * x, y, base + 0.8 * depth],
    radii: [
      Math.min((1.1 + 1.1 * strength) * size, 0.4 * radius + 0.8 * Math.hypot(x, y)),
      Math.min((0.7 + 0.55 * strength) * size, 0.85 * radius),
      -(0.45 + 0.4 * strength) * depth,
    ],
    ramp: 0.6,
    end: base + 0.92 * depth,
    endFade: 0.12 * depth,
    gain: bank.gain * preset.anvil.strength,
    ice: 0.8,
    growsWith: 'veil',
  };
  return hasAnvil(preset) ? [shelf, veil] : [shelf];
}

function flankingLine({ preset, radius, slabAt, place, presence }: Site): Puff[] {
  const { strength, towers, height, length, degrees } = preset.structure.flankingLine;
  const { base, depth } = slabAt(1);
  const along = (distance: number, aside: number): Vec2 => {
    const [cos, sin] = [-Math.cos(radians(degrees)), -Math.sin(radians(degrees))];
    return place([distance * cos - aside * sin, distance * sin + aside * cos]);
  };
  return Array.from({ length: towers }, (_, index): Puff => {
    const share = index / Math.max(towers - 1, 1);
    const wobble = Math.sin(2.4 * index + 1.7 * (preset.seed % 1000));
    const tall = strength * height * depth * 0.27 ** share * (1 + 0.25 * wobble * share);
    const width = radius * (0.34 - 0.14 * share);
    const dome = Math.min(1.2 * width, 0.8 * tall);
    return {
      ...plain,
      center: [
        ...along(0.95 + length * share ** 0.85, (0.1 + 0.2 * share) * Math.cos(2.9 * index + wobble)),
        base + tall - dome,
      ],
      radii: [width, width, dome],
      ramp: 1.2,
      end: base,
      endFade: 0.025 * depth,
      gain: presence * onset(strength),
      growsWith: 'flankingLine',
    };
  });
}

function rain({ preset, radius, slabAt, place, presence }: Site): Rain | undefined {
  const { strength, radius: width, offset } = preset.structure.rainCore;
  const { base, depth } = slabAt(Math.hypot(...offset));
  const extinction = rainExtinctionShare * preset.density.amount * strength * presence;
  if (extinction === 0 || depth === 0) return undefined;
  return { center: place(offset), radius: width * radius, top: base + 0.12 * depth, extinction };
}

function funnel({ preset, radius, slabAt, place, presence }: Site): Funnel | undefined {
  const { funnel, wallCloud } = preset.structure;
  const { base, depth } = slabAt(Math.hypot(...wallCloud.offset));
  if (funnel.strength * presence * depth * base === 0) return undefined;
  const ceiling = base * (1 - 0.9 * wallCloud.strength * wallCloud.drop);
  return {
    center: place(wallCloud.offset),
    radius: funnel.radius * radius * onset(funnel.strength),
    top: ceiling + 0.25 * base,
    tip: ceiling * (1 - funnel.strength / 0.85),
    trail: funnel.bend * base,
    dust: clamp((funnel.strength - 0.7) / 0.25, 0, 1),
  };
}
