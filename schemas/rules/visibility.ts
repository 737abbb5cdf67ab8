import { curveTableSize, evaluateCurve, type Curve } from '../curve';
import type { Preset } from '../preset';
import { profileSide, type PaintableSurface, type Profile } from '../profile';
import { hasDensity } from './density';
import { paintOverLimit } from './paint';
import { tidy, type Flag } from './rule';

const layerPaths = ['curves.layerBottom', 'curves.layerTop'];
const tableColumns = Array.from({ length: curveTableSize }, (_, index) => index / (curveTableSize - 1));

/** Warns where a preset leaves a gap in the storm, or no storm at all. */
export function checkVisibility(preset: Preset, flag: Flag): void {
  const invisible = (paths: string[], reason: string, remedy: string): void =>
    flag('invisible-storm', paths, `The storm is invisible, because ${reason}. ${remedy}.`);

  if (preset.density.amount === 0)
    invisible(['density.amount'], '"density.amount" is 0', 'Raise it, or remove it for the default');

  const noAnvil = pathThatRemovesAnvil(preset);
  const noBody = isZero(preset.curves.bodyCoverage) ? 'curves.bodyCoverage' : undefined;
  if (noAnvil && noBody) {
    invisible([noBody, noAnvil], `"${noBody}" and "${noAnvil}" are both 0`, 'Raise one of them');
  } else if (noAnvil && isEmpty(preset.profile, 'top')) {
    invisible([noAnvil, 'profile'], `"${noAnvil}" is 0 and the profile's top surface is empty`, 'Raise one of them');
  } else if (noBody && isEmpty(preset.profile, 'anvil')) {
    invisible([noBody, 'profile'], `"${noBody}" is 0 and the profile's anvil surface is empty`, 'Raise one of them');
  }

  const { layerBottom, layerTop } = preset.curves;
  if (Math.max(...heights(layerBottom)) < Math.min(...heights(layerTop))) return;
  // Every radius that the renderer samples, and every key, in case a spike falls between two of those.
  const columns = [...tableColumns, ...[...layerBottom, ...layerTop].map(([x]) => x)].map((x) => ({
    x,
    thickness: tidy(evaluateCurve(layerTop, x) - evaluateCurve(layerBottom, x)),
  }));
  const crossed = columns.filter(({ thickness }) => thickness < 0).map(({ x }) => x);
  if (columns.every(({ thickness }) => thickness <= 0)) {
    invisible(layerPaths, '"curves.layerTop" is nowhere above "curves.layerBottom"', 'Raise it, or lower the other');
  } else if (crossed.length > 0) {
    flag(
      'layers-cross',
      layerPaths,
      `"curves.layerBottom" rises above "curves.layerTop", first at x = ${Math.min(...crossed).toFixed(2)} and ` +
        `last at x = ${Math.max(...crossed).toFixed(2)}. There is no cloud where they cross. Move them apart there.`,
    );
  }
}

function pathThatRemovesAnvil({ anvil, curves }: Preset): string | undefined {
  if (anvil.strength === 0) return 'anvil.strength';
  if (anvil.depth === 0) return 'anvil.depth';
  return isZero(curves.anvilFill) ? 'curves.anvilFill' : undefined;
}

function isEmpty({ keys }: Profile, surface: PaintableSurface): boolean {
  const isRefused =
    paintOverLimit(
      keys.map(({ strokes }) => strokes),
      profileSide,
    ) !== undefined;
  return !isRefused && !keys.some((key) => hasDensity(key, [surface]));
}

function heights(curve: Curve): number[] {
  return curve.map(([, y]) => y);
}

function isZero(curve: Curve): boolean {
  return heights(curve).every((y) => y === 0);
}
