import {
  group,
  number,
  unitRange,
  vector,
  type NumberField,
  type ValueOf,
  type Vec2,
  type VectorField,
} from '../field';

const bodyRadii = 'body radii';
const layerShare = 'share of the cloud layer';

function strength(value: number, description: string): NumberField {
  return number({ default: value, range: unitRange, description: `${description} 0 removes it.` });
}

function offset(value: Vec2, what: string): VectorField<Vec2> {
  return vector<Vec2>({
    default: value,
    ranges: [
      [-4, 4],
      [-4, 4],
    ],
    unit: bodyRadii,
    description: `Where ${what} stands: downwind of the axis, and to the left of the wind (the right in a clockwise storm).`,
  });
}

const tilt = group('The lean of the updraft. It is greatest halfway up, and carries the anvil downwind.', {
  strength: strength(0.6, 'How much of `degrees` is applied.'),
  degrees: number({
    default: 30,
    range: [0, 45],
    unit: 'degrees',
    description: 'Lean from base to top at full strength.',
  }),
});

const anvilPlume = group('The anvil carried far downwind, where it frays into ice. It needs an anvil.', {
  strength: strength(1, 'How much of `length` the plume reaches.'),
  length: number({ default: 9, range: [1, 20], unit: bodyRadii, description: 'How far it streams beyond the anvil.' }),
  spread: number({ default: 3.6, range: [0.5, 8], unit: bodyRadii, description: 'Half its width at the widest.' }),
  fibers: number({ default: 0.7, range: unitRange, description: 'How deeply the far end is combed into streaks.' }),
});

const overshoot = group('The dome that the updraft pushes through the anvil.', {
  strength: strength(1, 'How much of `height` the dome reaches.'),
  height: number({
    default: 0.16,
    range: [0, 0.5],
    unit: layerShare,
    description: 'Its rise above the top of the storm.',
  }),
  radius: number({
    default: 0.55,
    range: [0.05, 1],
    unit: bodyRadii,
    description: 'Its radius where it leaves the anvil.',
  }),
});

const striations = group(
  'Smooth plates that spiral round the lower tower. They take up the twist of the rings, and leave the billows round.',
  {
    strength: strength(0.9, 'How smooth the plates are, and how far they flare.'),
    height: number({
      default: 0.3,
      range: [0.05, 1],
      unit: 'local height',
      description: 'Where plates give way to billows.',
    }),
    plates: number({ default: 4, range: [1, 16], description: 'How many are stacked below `height`.' }),
  },
);

const wallCloud = group('The lowering under the base, which turns with the innermost rings.', {
  strength: strength(1, 'How much of `drop` it reaches.'),
  radius: number({ default: 0.27, range: [0.03, 0.8], unit: bodyRadii, description: 'Its radius.' }),
  drop: number({
    default: 0.55,
    range: unitRange,
    unit: "share of the base's altitude",
    description: 'How far it hangs.',
  }),
  offset: offset([-0.03, -0.05], 'it'),
});

const funnel = group('A tornado under the middle of the wall cloud.', {
  strength: strength(0, 'How far it has descended. From 0.9 it is on the ground and raises dust.'),
  radius: number({ default: 0.025, range: [0.003, 0.15], unit: bodyRadii, description: 'Its radius halfway down.' }),
  bend: number({
    default: 0.3,
    range: [-1, 1],
    unit: "share of the base's altitude",
    description: 'How far its foot trails upwind.',
  }),
});

const rainCore = group('Streaked rain to the ground, under a soft bank of cloud on the downwind side.', {
  strength: strength(0.8, 'How heavy the rain is, and how large the bank above it.'),
  radius: number({ default: 0.8, range: [0.1, 2.5], unit: bodyRadii, description: 'Radius of the rain.' }),
  offset: offset([1.35, 0.3], 'the rain'),
});

const mammatus = group('Pouches under the anvil.', {
  strength: strength(0.8, 'How far they hang.'),
  size: number({ default: 750, range: [100, 2000], unit: 'm', description: 'Width of a pouch.' }),
  coverage: number({ default: 0.42, range: unitRange, description: 'Share of the underside that has them.' }),
});

const flankingLine = group('A row of younger towers that steps up toward the main one.', {
  strength: strength(1, 'How far the towers have grown toward `height`.'),
  towers: number({ default: 5, range: [1, 6], integer: true, description: 'How many there are.' }),
  height: number({ default: 0.46, range: [0.05, 1], unit: 'local height', description: 'Top of the tallest.' }),
  length: number({ default: 1.35, range: [0.2, 6], unit: bodyRadii, description: 'From the first tower to the last.' }),
  degrees: number({
    default: 5,
    range: [-180, 180],
    unit: 'degrees',
    description: 'Direction of the row: 0 is straight upwind, and it swings the way that the storm turns.',
  }),
});

export const structure = group(
  'The parts that make a round cloud a supercell. They follow the radius, the wind and the layer.',
  {
    tilt,
    anvilPlume,
    overshoot,
    striations,
    wallCloud,
    funnel,
    rainCore,
    mammatus,
    flankingLine,
  },
);

export type Structure = ValueOf<typeof structure>;
