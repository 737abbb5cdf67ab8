/** The only file that knows the webview toolkit, which is archived and may have to be replaced. */
import '@vscode/codicons/dist/codicon.css';
import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeCheckbox,
  vsCodeDropdown,
  vsCodeOption,
  vsCodeProgressRing,
} from '@vscode/webview-ui-toolkit';
import { h, type ComponentChildren, type JSX } from 'preact';
import './controls.css';

provideVSCodeDesignSystem().register(
  vsCodeButton(),
  vsCodeCheckbox(),
  vsCodeDropdown(),
  vsCodeOption(),
  vsCodeProgressRing(),
);

/** A codicon, by name. It is decoration: whatever holds it carries the label. */
export function Icon({ name }: { name: string }): JSX.Element {
  return <span class={`codicon codicon-${name}`} aria-hidden="true" />;
}

interface ButtonProps {
  onClick: () => void;
  isSecondary?: boolean;
  disabled?: boolean;
  children: ComponentChildren;
}

export function Button({ onClick, isSecondary, disabled = false, children }: ButtonProps): JSX.Element {
  return h('vscode-button', { appearance: isSecondary ? 'secondary' : 'primary', disabled, onClick }, children);
}

interface CheckboxProps {
  label: string;
  value: boolean;
  onChange: (value: boolean) => void;
  disabled?: boolean;
}

export function Checkbox({ label, value, onChange, disabled = false }: CheckboxProps): JSX.Element {
  return h(
    'vscode-checkbox',
    {
      checked: value,
      disabled,
      // The toolkit also reports a change that came from `value`.
      onChange: ({ target }: Event) => (target as HTMLInputElement).checked !== value && onChange(!value),
    },
    // It takes its label from its text, and overwrites `aria-label`.
    <span class="unseen">{label}</span>,
  );
}

interface IconButtonProps {
  icon: string;
  label: string;
  onClick: () => void;
  isOn?: boolean;
  disabled?: boolean;
}

export function IconButton({ icon, label, onClick, isOn, disabled = false }: IconButtonProps): JSX.Element {
  return h(
    'vscode-button',
    { 'aria-label': label, title: label, appearance: 'icon', class: isOn ? 'on' : '', disabled, onClick },
    <Icon name={icon} />,
  );
}

interface DropdownProps<Value extends string> {
  label: string;
  icon?: string;
  options: readonly { value: Value; text: string }[];
  value: Value;
  onChange: (value: Value) => void;
  disabled?: boolean;
}

export function Dropdown<Value extends string>(props: DropdownProps<Value>): JSX.Element {
  const { label, icon, options, value, onChange, disabled = false } = props;
  return (
    <div class={icon ? 'dropdown' : 'dropdown plain'} title={label}>
      {h(
        'vscode-dropdown',
        {
          // The toolkit loses its selection when options come and go, so a new list gets a new element.
          key: JSON.stringify(options),
          'aria-label': label,
          value,
          disabled,
          onChange: (event: Event) => onChange((event.target as EventTarget & { value: Value }).value),
        },
        options.map((option) =>
          h('vscode-option', { value: option.value, defaultSelected: option.value === value }, option.text),
        ),
      )}
      {icon && <Icon name={icon} />}
    </div>
  );
}

export function Spinner(): JSX.Element {
  return h('vscode-progress-ring', { 'aria-hidden': 'true' });
}
