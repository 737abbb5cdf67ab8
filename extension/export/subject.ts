/** What `Export…` starts from: what a preview of the asset shows, or else the asset with its unsaved text. */
import type { Uri } from 'vscode';
import type { ExportJob } from '../../engine/export/format';
import type { OptionTexts } from '../../engine/export/options';
import { heldAtHour } from '../../engine/runtime/held-hour';
import { assetKindOf } from '../../schemas/kinds';
import { checked, loadNow } from '../preview/load-now';
import type { StormFeed } from '../preview/storm-feed';

export interface Subject extends Pick<ExportJob, 'scene' | 'asset' | 'viewpoint'> {
  /** The settings that the preview gives. */
  texts: OptionTexts;
}

/** The asset's first error is thrown: a preview's last good picture is not what the file says. */
export async function subjectOf(file: Uri, feed: StormFeed | undefined): Promise<Subject> {
  const shot = await feed?.askForShot();
  const own = await loadNow(file);
  const { scene, value } = checked(own);
  // A preview may show the saved text, or show the asset on another that uses it.
  const result = feed?.result ?? own;
  checked(result);
  if (result.problems.some(({ code }) => code === 'untrusted-material'))
    throw new Error('This scene has a cloud material. Trust the workspace to export it.');
  const asset = { kind: assetKindOf(file.path) ?? 'preset', value };
  const shown = feed?.status().loaded?.scene ?? scene;
  if (!shot) return { scene: shown, asset, texts: {} };
  const { camera, cameraName, time, hour, view } = shot;
  const texts = { camera: cameraName, time: String(Number(time.toFixed(3))), view };
  return { scene: heldAtHour(shown, hour), asset, viewpoint: camera, texts };
}
