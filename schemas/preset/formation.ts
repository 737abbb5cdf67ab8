import { group, number, type Range } from '../field';

const range: Range = [0.1, 3600];

export const formation = group('How long the storm takes to come and to go.', {
  createSeconds: number({
    default: 13,
    range,
    unit: 's',
    description: 'From nothing to a mature storm: the tower grows upward, then spreads its anvil.',
  }),
  dissolveSeconds: number({
    default: 10,
    range,
    unit: 's',
    description: 'From a mature storm to nothing: it frays from the base.',
  }),
});
