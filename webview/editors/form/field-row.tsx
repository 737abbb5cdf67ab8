import { signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { helpFor } from '../../../schemas/describe/help';
import { fieldAt } from '../../../schemas/field';
import type { Path } from '../../../schemas/edit/intent';
import { Icon } from '../../controls/toolkit';
import type { EditorDocument } from '../shell/editor-document';
import { FieldControl } from './field-control';
import { resetOf, useOrigin, useProblems, type FieldProps } from './field-state';
import './form.css';
import { labelOf } from './labels';

/** The parameter that was last pointed at or focused. */
const helpPath = signal<Path | undefined>(undefined);

/** Listeners that make an element show a parameter's help. */
export function showingHelp(path: Path): { onPointerEnter(event: PointerEvent): void; onFocusIn(): void } {
  return {
    onPointerEnter: ({ buttons }) => void (buttons || (helpPath.value = path)),
    onFocusIn: () => (helpPath.value = path),
  };
}

interface FieldRowProps extends FieldProps {
  /** In place of the words of its key, also for screen readers. */
  label?: string;
  /** In place of the control for its type. */
  children?: ComponentChildren;
}

/** One parameter: its name, its control, where its value comes from, a way back, and its problems. */
export function FieldRow({ label, children, ...props }: FieldRowProps): JSX.Element | null {
  const { file, path } = props;
  const field = fieldAt(file.root, path);
  const { isChanged } = useOrigin(props);
  if (!field) return null;
  const fullLabel = label ?? labelOf(path);
  return (
    <div
      class={`row ${field.type}-row${isChanged ? ' changed' : ''}`}
      role="group"
      aria-label={fullLabel}
      aria-description={field.description.replaceAll('`', '')}
      data-path={path.join('.')}
      {...showingHelp(path)}
    >
      <span class="name" aria-hidden="true">
        {label ?? labelOf(path.slice(-1))}
      </span>
      <div class="control">
        {children ?? <FieldControl key={path.join()} {...props} field={field} label={fullLabel} />}
      </div>
      <OriginMark {...props} label={fullLabel} />
      <FieldProblems {...props} />
    </div>
  );
}

/** A button that resets a changed value, or a mark on an inherited one. */
export function OriginMark({ label, ...props }: FieldProps & { label: string }): JSX.Element {
  const { file, path } = props;
  const { isChanged, giver } = useOrigin(props);
  if (isChanged) {
    const purpose = `Reset ${label.toLowerCase()} to ${giver && !path.some(Number.isFinite) ? `that of ${giver}` : 'its default'}`;
    const reset = ({ currentTarget }: { currentTarget: Element }): void => {
      // This button is about to go, and the focus must not go with it.
      const row = currentTarget.closest('.row, [role="tabpanel"]');
      row?.querySelector<HTMLElement>('input, vscode-checkbox, vscode-dropdown, [tabindex="0"], button')?.focus();
      file.commit(resetOf(path));
    };
    return (
      <button class="origin" aria-label={purpose} title={purpose} disabled={file.isLocked.value} onClick={reset}>
        <Icon name="discard" />
      </button>
    );
  }
  if (!giver) return <span class="origin" />;
  return (
    <span class="origin inherited" role="img" aria-label={`Inherited from ${giver}`} title={`Inherited from ${giver}`}>
      <Icon name="link" />
    </span>
  );
}

export function FieldProblems(props: FieldProps): JSX.Element {
  return (
    <>
      {useProblems(props).map(({ severity, message, fileName }) => (
        <p class="problem" role="status">
          <Icon name={severity} />
          <span>
            {message}
            {fileName !== props.file.snapshot.peek().name && ` (${fileName})`}
          </span>
        </p>
      ))}
    </>
  );
}

/** Help is Markdown whose only markup is code. */
function withCode(markdown: string): ComponentChildren {
  return markdown.split('`').map((part, index) => (index % 2 === 1 ? <code>{part}</code> : part));
}

/** What the definitions say of the parameter under the pointer or in focus. Screen readers get it from the row. */
export function FieldHelp({ file, children }: { file: EditorDocument; children?: ComponentChildren }): JSX.Element {
  const path = helpPath.value;
  const field = path && fieldAt(file.root, path);
  if (!path || !field) return <div class="help aside">{children}</div>;
  const help = helpFor(field);
  const isBrief = field.type === 'number' || field.type === 'vector' || field.type === 'numbers';
  const facts = isBrief ? [help.range, help.unit, !path.some(Number.isFinite) && `default ${help.default}`] : [];
  return (
    <div class="help">
      <p>
        <code>{path.join('.')}</code> <span class="aside">{facts.filter(Boolean).join(' · ').replaceAll('`', '')}</span>
      </p>
      <p>{withCode(help.meaning)}</p>
    </div>
  );
}
