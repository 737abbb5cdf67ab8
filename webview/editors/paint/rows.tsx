import type { ComponentChildren, JSX } from 'preact';
import { Button } from '../../controls/toolkit';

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
