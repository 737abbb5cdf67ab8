import { fingerprint } from '../fingerprint';
import { layout, type Strokes } from '../paint/strokes';
import type { Preset } from '../preset';
import { paintableSurfaces, profileKey, profileSide, type Profile, type ProfileKey } from '../profile';
import { hasDensity } from './density';
import { checkPaint } from './paint';
import type { Flag } from './rule';

/** Why the sequence cannot play, if it cannot. */
export function whyUnplayable({ keys }: Profile): string | undefined {
  if (keys.length < 2) return 'it has only one key';
  return keys.every(({ time }) => time === keys[0]?.time) ? 'all its keys are at the same time' : undefined;
}

export function checkProfile(profile: Profile, flag: Flag): void {
  const { keys, loop } = profile;
  const reason = whyUnplayable(profile);
  // A single key is a still profile, which is no fault unless it is asked to loop.
  if (reason && (loop || keys.length > 1)) {
    const paths = keys.length > 1 ? [`keys.${keys.length - 1}.time`, 'keys'] : ['loop'];
    flag('cannot-play', paths, `The sequence cannot play, because ${reason}. Give it two keys with different times.`);
  }
  const lists = keys.map(({ strokes }, index): [string, Strokes] => [`keys.${index}.strokes`, strokes]);
  if (!checkPaint(lists, profileSide, flag)) return;
  keys.forEach((key, index) => {
    if (hasDensity(key)) return;
    const path = `keys.${index}`;
    const message = `"${path}" has no density: its top and anvil surfaces are 0 everywhere, so it shows no storm. Raise "topCurve", or paint it.`;
    flag('empty-profile-key', [`${path}.topCurve`, `${path}.strokes`, path], message);
  });
}

export function checkAnvilProfile({ anvil, profile }: Preset, flag: Flag): void {
  if (anvil.strength > 0 || !profile.keys.some(shapesAnvil)) return;
  flag(
    'unused-anvil-profile',
    ['anvil.strength'],
    'The profile has an anvil curve or anvil paint of its own, which does not show while "anvil.strength" is 0. Raise it to see them.',
    ['profile'],
  );
}

function shapesAnvil({ anvilCurve, strokes }: ProfileKey): boolean {
  const anvil = paintableSurfaces.indexOf('anvil');
  const isAuthored =
    anvilCurve.some(([, y]) => y > 0) && fingerprint(anvilCurve) !== fingerprint(profileKey.default.anvilCurve);
  return (
    isAuthored ||
    strokes.blocks.some(({ numbers, starts }) => starts.some((start) => numbers[start + layout.surface] === anvil))
  );
}
