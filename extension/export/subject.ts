/** What `Export…` starts from: the asset with its unsaved text, as any preview of it is set to show it. */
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
  await feed?.whenRead();
  const shot = await feed?.askForShot();
  const own = await loadNow(file);
  const asset = { kind: assetKindOf(file.path) ?? 'preset', value: checked(own).value };
  const result = feed?.user ? await loadNow(file, feed.user) : own;
  const { scene } = checked(result);
  if (result.problems.some(({ code }) => code === 'untrusted-material'))
    throw new Error('This scene has a cloud material. Trust the workspace to export it.');
  const loaded = feed?.stage.loaded;
  const given = loaded?.asset.uri === file.toString() ? loaded.scene.cues.slice(loaded.cueCounts.file) : [];
  const shown = { ...scene, cues: [...scene.cues, ...given] };
  if (!shot) return { scene: shown, asset, texts: {} };
  const { camera, cameraName, time, hour, view } = shot;
  const texts = { camera: cameraName, time: String(Number(time.toFixed(3))), view };
  return { scene: heldAtHour(shown, hour), asset, viewpoint: camera, texts };
}
