import type { ComponentChildren, JSX } from 'preact';
import { Button, Icon } from '../../controls/toolkit';
import { viewState } from '../shell/view-state';
import '../form/form.css';

/** A heading that folds the rows under it away. `name` is what its state is kept under. */
export function Group({
  name,
  title,
  children,
}: {
  name: string;
  title: string;
  children: ComponentChildren;
}): JSX.Element {
  const isOpen = viewState(`open ${name}`, true);
  return (
    <section class="group depth-1">
      <button class="heading" aria-expanded={isOpen.value} onClick={() => (isOpen.value = !isOpen.value)}>
        <Icon name={isOpen.value ? 'chevron-down' : 'chevron-right'} />
        <span>{title}</span>
      </button>
      {isOpen.value && children}
    </section>
  );
}

/** Like the row of a parameter, for something that is not one. */
export function Row({
  name,
  help = '',
  children,
}: {
  name: string;
  help?: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class="row" role="group" aria-label={name} title={help.replaceAll('`', '')}>
      <span class="name" aria-hidden="true">
        {name}
      </span>
      <div class="control">{children}</div>
    </div>
  );
}

interface ClearProps {
  /** What there is to clear. */
  summary: string;
  label: string;
  disabled: boolean;
  onClear(): void;
}

export function ClearRow({ summary, label, disabled, onClear }: ClearProps): JSX.Element {
  return (
    <Row name="Paint">
      <div class="clear-row">
        <span>{summary}</span>
        <Button isSecondary disabled={disabled} onClick={onClear}>
          {label}
        </Button>
      </div>
    </Row>
  );
}
