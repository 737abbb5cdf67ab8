import type { JSX } from 'preact';
import { Icon, IconButton } from './toolkit';

interface ReferencePickerProps {
  label: string;
  /** As it is written. */
  value: string | undefined;
  placeholder: string;
  isLocked: boolean;
  onPick: () => void;
  /** Absent if there is no file to open. */
  onOpen?: () => void;
}

/** The list itself is VS Code's, which can be searched and copes with any number of files. */
export function ReferencePicker({
  label,
  value,
  placeholder,
  isLocked,
  onPick,
  onOpen,
}: ReferencePickerProps): JSX.Element {
  return (
    <div class="reference">
      <button
        class="choose"
        aria-label={`${label}: ${value ?? placeholder}`}
        aria-haspopup="listbox"
        title={value}
        disabled={isLocked}
        onClick={onPick}
      >
        <span class={value === undefined ? 'aside' : ''}>{value ?? placeholder}</span>
        <Icon name="chevron-down" />
      </button>
      {onOpen && <IconButton icon="go-to-file" label={`Open ${value}`} onClick={onOpen} />}
    </div>
  );
}
