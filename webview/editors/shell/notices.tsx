/** Why the editor is locked, what is wrong with the file, and why an edit was not made. */
import type { ComponentChildren, JSX } from 'preact';
import type { EditorProblem } from '../../../schemas/editor-protocol';
import { isError } from '../../../schemas/problem';
import { ProblemLink } from '../../controls/problem-link';
import { Button, Icon, IconButton } from '../../controls/toolkit';
import type { EditorDocument } from './editor-document';

const listedErrors = 3;

interface NoticeProps {
  severity: 'error' | 'warning' | 'info';
  icon?: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}

function Notice({ severity, icon = severity, action, children }: NoticeProps): JSX.Element {
  return (
    <div class={`notice ${severity}`} role={severity === 'info' ? 'status' : 'alert'}>
      <Icon name={icon} />
      <div>{children}</div>
      {action}
    </div>
  );
}

export function ProblemLine({ file, problem }: { file: EditorDocument; problem: EditorProblem }): JSX.Element {
  return <ProblemLink problem={problem} onReveal={() => file.send({ type: 'revealProblem', problem })} />;
}

function silence(unconfirmed: number): string {
  const changes = unconfirmed === 1 ? 'Your last change has' : `Your last ${unconfirmed} changes have`;
  return (
    `The extension is not answering, so the editor is locked. ${unconfirmed > 0 ? `${changes} not reached the file. ` : ''}` +
    'If the extension was restarted, close this tab and open it again.'
  );
}

export function Notices({ file }: { file: EditorDocument }): JSX.Element {
  const { problems, content } = file.snapshot.value;
  const lock = file.lock.value;
  const errors = problems.filter(isError);
  const headline = {
    'newer-version': 'This file is from a newer Stormwright, and is left as it is.',
    broken: `Locked until the text is corrected.${content ? ' These are the last good values.' : ''}`,
  }[lock as string];
  return (
    <div class="notices">
      {lock === 'silent' && <Notice severity="error">{silence(file.pending.value.length)}</Notice>}
      {lock === 'read-only' && (
        <Notice severity="info" icon="lock">
          This file is read-only.
        </Notice>
      )}
      {errors.length > 0 && (
        <Notice
          severity="error"
          icon={headline && 'lock'}
          action={<Button onClick={() => file.send({ type: 'openAsText' })}>Open as Text</Button>}
        >
          {headline && <p class="headline">{headline}</p>}
          {errors.slice(0, listedErrors).map((problem) => (
            <ProblemLine file={file} problem={problem} />
          ))}
          {errors.length > listedErrors && <p class="aside">And {errors.length - listedErrors} more.</p>}
        </Notice>
      )}
      {file.refusal.value && (
        <Notice
          severity="warning"
          action={<IconButton icon="close" label="Dismiss" onClick={() => (file.refusal.value = undefined)} />}
        >
          The change was not made. {file.refusal.value}
        </Notice>
      )}
    </div>
  );
}
