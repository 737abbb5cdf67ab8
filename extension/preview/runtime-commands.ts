/** The runtime in the command palette. Commands go to the latest storm view, or open a preview of the active file. */
import { ViewColumn, commands, window, workspace, type Disposable } from 'vscode';
import type { StormState } from '../../engine/runtime/timeline';
import type { Command } from '../../schemas/commands';
import { cueValueKeys, isFor, type CueAction } from '../../schemas/cues';
import { messageOf } from '../../schemas/wording';
import { asMessage } from '../editors/messages';
import type { WorkspaceIndex } from '../workspace/start';
import { loadPreset } from './load-now';
import { runtimeTitles } from './manifest';
import type { PreviewManager } from './preview-manager';
import type { PreviewStage } from './preview-stage';
import { askSeconds, pickKey, pickPreset, pickStorm } from './prompts';

type Name = keyof typeof runtimeTitles;

/** What a key binding or another extension may pass, so that nothing is asked. */
interface Arguments {
  storm?: string;
  seconds?: number;
  loop?: boolean;
  key?: number;
  preset?: Parameters<typeof loadPreset>[0];
}

const playingActions: Name[] = ['playProfile', 'reverseProfile', 'pauseProfile', 'setProfileTime'];

export function registerRuntimeCommands(previews: PreviewManager, index: WorkspaceIndex): Disposable[] {
  return (Object.keys(runtimeTitles) as Name[]).map((name) =>
    commands.registerCommand(`stormwright.${name}`, async (given?: Arguments) => {
      const found = previews.feedOf();
      if (found && !found.panel.visible) found.panel.reveal(undefined, true);
      const feed = found ?? previews.openToSide();
      if (!feed) return;
      await feed.whenRead();
      await runCommand(name, feed.stage, given ?? {}, index).catch((error: unknown) => {
        // A caller gets it, and VS Code shows it in a notification.
        throw new Error(asMessage(messageOf(error)));
      });
    }),
  );
}

export async function runCommand(
  name: Name,
  stage: PreviewStage,
  given: Arguments,
  index: WorkspaceIndex,
): Promise<void> {
  if (name === 'clearCommands') return stage.clearCommands();
  if (name === 'showState') return showState(stage);
  const states = stage.state();
  if (states.length === 0) return void window.showInformationMessage('The preview has no storm.');

  const storm = given.storm ?? (await pickStorm(states.map(({ id }) => id)));
  if (storm === undefined) return;
  const chosen = states.filter(({ id }) => isFor({ storm }, id));
  const state = chosen.find(({ profile }) => !profile.cannotPlay) ?? chosen[0];
  if (playingActions.includes(name) && state?.profile.cannotPlay) {
    return void window.showInformationMessage(`The profile cannot play, because ${state.profile.cannotPlay}.`);
  }
  if (name === 'applyPreset') {
    const preset = await (given.preset ? loadPreset(given.preset) : pickPreset(index));
    return preset && stage.giveByHand({ action: name, storm, preset });
  }
  const key = cueValueKeys[name];
  if (!key || !state) return stage.giveByHand({ action: name, storm });
  const value = given[key] ?? (await askValue(name, state));
  if (value !== undefined) stage.giveByHand({ action: name, storm, [key]: value } as Command);
}

async function askValue(action: CueAction, state: StormState): Promise<number | boolean | undefined> {
  const { formation, motion, profile, preset } = state;
  if (action === 'loopProfile') return !profile.loop;
  if (action === 'selectProfileKey') return pickKey(preset.profile);
  const present: Partial<Record<CueAction, number>> = {
    setCreateSeconds: formation.createSeconds,
    setDissolveSeconds: formation.dissolveSeconds,
    setMotionTime: motion.time,
    setProfileTime: profile.time,
  };
  return askSeconds(runtimeTitles[action].replace('…', ''), present[action] ?? 0);
}

/** Strokes are counted, and pixels left out. */
async function showState(stage: PreviewStage): Promise<void> {
  const brief = (key: string, value: { count?: number }): unknown =>
    ArrayBuffer.isView(value) ? undefined : key === 'strokes' ? value.count : value;
  const content = JSON.stringify(
    { time: stage.time, sky: stage.sky(), weather: stage.weather(), storms: stage.state() },
    brief,
    2,
  );
  await window.showTextDocument(await workspace.openTextDocument({ language: 'json', content }), ViewColumn.One);
}
