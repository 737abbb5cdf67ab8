import type { ComponentChildren, JSX } from 'preact';
import { Icon } from '../../controls/toolkit';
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
