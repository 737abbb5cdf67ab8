/** The prompts of `Export…`: which format, and with which settings. Each gives undefined if the user backs out. */
import { QuickPickItemKind, window, type QuickPickItem } from 'vscode';
import type { ExportFormat } from '../../engine/export/format';
import { editorFormats } from '../../engine/export/formats';
import type { ExportOption, OptionTable, OptionTexts } from '../../engine/export/options';
import type { Scene } from '../../schemas/scene';
import { messageOf } from '../../schemas/wording';
import { asLabel } from '../editors/asset-picker';
import { asMessage } from '../editors/messages';

export interface Settings {
  title: string;
  table: OptionTable;
  scene: Scene;
  /** What an empty text stands for, by key. */
  blanks: Record<string, string>;
  /** The keys that apply, given the others. */
  keysOf(texts: OptionTexts): string[];
  /** Throws what is wrong with them as a whole. */
  check(texts: OptionTexts): void;
}

type Item<Value> = QuickPickItem & { value?: Value };

function choose<Value>(
  title: string,
  placeholder: string,
  items: Item<Value>[],
  active?: Value,
): Promise<Value | undefined> {
  const pick = Object.assign(window.createQuickPick<Item<Value>>(), {
    title,
    placeholder,
    items,
    ignoreFocusOut: true,
  });
  const marked = items.filter(({ value }) => value !== undefined && value === active);
  pick.activeItems = marked.length > 0 ? marked : items.slice(0, 1);
  return new Promise<Value | undefined>((resolve) => {
    pick.onDidAccept(() => pick.selectedItems[0] && resolve(pick.selectedItems[0].value));
    pick.onDidHide(() => resolve(undefined));
    pick.show();
  }).finally(() => pick.dispose());
}

export function askForFormat(title: string, last: string | undefined): Promise<string | undefined> {
  const items = Object.entries(editorFormats).map(([value, format]: [string, ExportFormat]) => ({
    label: format.title,
    description: format.extensions.join(', '),
    detail: format.description,
    value,
  }));
  return choose(title, 'What to export', items, last);
}

/** Lists every setting with its value, until the user goes on. Enter alone takes them as they are. */
export async function askForSettings(settings: Settings, start: OptionTexts): Promise<OptionTexts | undefined> {
  const texts = { ...start };
  for (;;) {
    const fault = faultIn(() => settings.check(texts));
    const rows = settings.keysOf(texts).map((key) => {
      const option = settings.table[key] as ExportOption;
      const text = texts[key] ?? option.default;
      const shown = option.isFlag ? (text === 'true' ? 'on' : 'off') : text || settings.blanks[key] || 'automatic';
      return { label: option.title, description: asLabel(shown), value: key };
    });
    const go = fault
      ? { label: '$(error) These settings cannot be exported', detail: asLabel(fault), value: '' }
      : { label: '$(export) Export', description: 'choose where', value: '' };
    const items = [go, { label: 'settings', kind: QuickPickItemKind.Separator }, ...rows];
    const key = await choose(settings.title, 'Export, or pick a setting to change', items);
    if (key === undefined) return undefined;
    if (key === '' && !fault) return texts;
    if (key !== '') texts[key] = (await askForText(settings, key, texts[key])) ?? texts[key];
  }
}

async function askForText(settings: Settings, key: string, given: string | undefined): Promise<string | undefined> {
  const option = settings.table[key] as ExportOption;
  const now = given ?? option.default;
  if (option.isFlag) return String(now !== 'true');
  const title = `${settings.title}: ${option.title}`;
  const offered = option.choices ?? option.suggestions?.(settings.scene);
  if (offered) {
    const isName = option.default === '';
    const items: Item<string | false>[] = [
      ...(isName ? [{ label: settings.blanks[key] ?? 'automatic', value: '' }] : []),
      ...Object.entries(offered).map(([value, meaning]) => ({ label: asLabel(value), description: meaning, value })),
      ...(isName || option.choices ? [] : [{ label: 'Other…', value: false as const }]),
    ];
    const chosen = await choose(title, option.description, items, now);
    if (chosen !== false) return chosen;
  }
  const typed = await window.showInputBox({
    title,
    prompt: option.description,
    value: now,
    placeHolder: settings.blanks[key],
    ignoreFocusOut: true,
    validateInput: (text) => asMessage(faultIn(() => option.parse(option.title, text.trim())) ?? ''),
  });
  return typed?.trim();
}

function faultIn(check: () => unknown): string | undefined {
  try {
    check();
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
