import { boolean, choice, curve, group, list, number, points, strokes, unitRange, type ValueOf } from './field';

/** Texels along each side of a surface. The first and last lie on its edges. */
export const profileSide = 128;
export const mostProfileKeys = 16;
export const latestKeyTime = 3600;
export const paintableSurfaces = ['top', 'anvil'] as const;
export type PaintableSurface = (typeof paintableSurfaces)[number];

export const profileStroke = group(
  'One stroke of the brush.',
  {
    surface: choice({
      default: 'top',
      choices: { top: 'Its y is the local height.', anvil: 'Its y is the depth below the top of the layer.' },
      description: 'The surface that is painted.',
    }),
    mode: choice({
      default: 'blend',
      choices: {
        blend: 'Moves the density toward `value` by `strength`, with a soft edge.',
        overwrite: 'Sets the density to `value`, with a hard edge.',
        erase: 'Moves the density toward 0 by `strength`, with a soft edge.',
      },
      description: 'What the brush does.',
    }),
    radius: number({ default: 8, range: [1, 64], unit: 'texels', description: 'Radius of the brush.' }),
    value: number({ default: 1, range: unitRange, description: 'The density that is painted.' }),
    strength: number({ default: 0.5, range: unitRange, description: 'How much one stroke blends or erases.' }),
    points: points('The path of the brush. x runs from the edge of the storm (0) to its centre (1).'),
  },
  {
    mode: 'erase',
    radius: 12,
    points: [
      [0, 0.5],
      [0.4, 0.55],
    ],
  },
);

const profileStrokes = strokes({
  item: profileStroke,
  description: 'Paint, replayed in order over the surfaces that the curves generate.',
  brushOf: ({ surface, mode, radius, value, strength }) => ({
    surface: paintableSurfaces.indexOf(surface),
    tip: mode === 'overwrite' ? 'hard' : 'soft',
    radius: radius / (profileSide - 1),
    opacity: mode === 'overwrite' ? 1 : strength,
    paint: [mode === 'erase' ? 0 : value, 0, 0, 0],
  }),
});

export const keyTime = number({
  default: 0,
  range: [0, latestKeyTime],
  limited: true,
  unit: 's',
  description: 'When the sequence shows exactly this key.',
});

export const profileKey = group('The three surfaces at one time.', {
  time: keyTime,
  topCurve: curve({
    default: [
      [0, 0.8, 'smooth'],
      [0.3, 0.95, 'smooth'],
      [1, 1, 'smooth'],
    ],
    description: 'The local height at which the body ends, from the edge (x = 0) to the centre (x = 1).',
  }),
  topFade: number({
    default: 0.1,
    range: unitRange,
    description: 'The height over which the body thins out as it nears `topCurve`.',
  }),
  anvilCurve: curve({
    default: [
      [0, 0.39, 'linear'],
      [0.45, 0.5, 'smooth'],
    ],
    description: 'How deep the anvil reaches below the top of the layer, from the edge (x = 0) to the centre (x = 1).',
  }),
  bottomFade: number({
    default: 0.1,
    range: unitRange,
    description: 'The height over which the cloud thickens from its base, where `curves.bottomSoftness` is 1.',
  }),
  strokes: profileStrokes,
});

export const profileFields = group(
  'Tables of density by radius and height for the top, the anvil and the base of a storm, as a sequence of keys.',
  {
    loop: boolean({ default: false, description: 'Whether playback starts over when it reaches the end.' }),
    keys: list({
      item: profileKey,
      length: [1, mostProfileKeys],
      defaultLength: 1,
      defaultsAt: (index) => ({ time: 10 * index }),
      description: 'The keys, in any order. Playback blends between those that are neighbours in time.',
    }),
  },
  { keys: [{ time: 0, topCurve: 0.4, anvilCurve: 0 }, { time: 30 }] },
);

export type Profile = ValueOf<typeof profileFields>;
export type ProfileKey = ValueOf<typeof profileKey>;

export const defaultProfile: Profile = profileFields.default;
