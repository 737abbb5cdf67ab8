import { window } from 'vscode';
import { messageOf } from '../../schemas/wording';

/** A notification makes a link, even to a command, of `[text](target)`, which a file or its name may hold. */
export const asMessage = (text: string): string => text.replaceAll('](', '] (');

export function showFailure(error: unknown): void {
  void window.showErrorMessage(`Stormwright: ${asMessage(messageOf(error))}`);
}
