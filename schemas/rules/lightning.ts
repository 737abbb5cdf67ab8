import type { Vec2 } from '../field';
import { setting } from '../load/fixes';
import type { Lightning } from '../preset/lightning';
import type { Flag } from './rule';

/** The lightning as it acts: both intervals and the strike times ascend. */
export function settleLightning(lightning: Lightning, flag: Flag): Lightning {
  const ascending = (key: 'repeatDelay' | 'strikeRadius'): Vec2 => {
    const [first, second] = lightning[key];
    if (first <= second) return lightning[key];
    const message = `"lightning.${key}" is [${first}, ${second}] and acts as [${second}, ${first}]: the least comes first.`;
    flag('value-order', [`lightning.${key}`], message, [], { fixes: [setting(`lightning.${key}`, [second, first])] });
    return [second, first];
  };
  if (lightning.enabled && lightning.pulse.every(([, y]) => y === 0)) {
    flag(
      'no-flash',
      ['lightning.pulse'],
      'Nothing flashes, because "lightning.pulse" is 0 throughout. ' +
        'To stop the lightning on purpose, set "lightning.enabled" to false.',
    );
  }
  return {
    ...lightning,
    repeatDelay: ascending('repeatDelay'),
    strikeRadius: ascending('strikeRadius'),
    strikeTimes: lightning.strikeTimes.toSorted((a, b) => a - b),
  };
}
