import { group, number, reference, type ValueOf } from './field';
import { defaultFlow } from './flow';
import { curves } from './preset/curves';
import { formation } from './preset/formation';
import { lighting } from './preset/lighting';
import { lightning } from './preset/lightning';
import { motion } from './preset/motion';
import { noise } from './preset/noise';
import { anvil, density, shape } from './preset/shape';
import { structure } from './preset/structure';
import { defaultProfile } from './profile';

export const presetFields = group(
  'The look and motion of one storm. A scene gives it a place in the world.',
  {
    seed: number({
      default: 4,
      range: [0, 0xffff_ffff],
      integer: true,
      description: 'Picks the random pattern. Another seed gives another storm of the same shape.',
    }),
    profile: reference({
      kind: 'profile',
      default: defaultProfile,
      description: 'The vertical profile, which shapes the top, the base and the anvil, and can change over time.',
    }),
    flow: reference({
      kind: 'flow',
      default: defaultFlow,
      description: 'The flow map: a painted wind that moves the cloud, and can steer the anvil.',
    }),
    shape,
    anvil,
    density,
    curves,
    motion,
    lighting,
    lightning,
    formation,
    structure,
    noise,
  },
  { seed: 7, shape: { radius: 5000, windDegrees: 60 }, anvil: { coverage: 0.9 }, motion: { timeScale: 2 } },
);

/** A preset as it acts: inherited values merged, defaults filled in, and everything within its range. */
export type Preset = ValueOf<typeof presetFields>;

export const defaultPreset: Preset = presetFields.default;
