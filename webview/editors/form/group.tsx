import type { Signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { Icon } from '../../controls/toolkit';
import { viewState } from '../shell/view-state';
import './form.css';

interface GroupProps {
  /** Under which it remembers whether it is open. */
  name: string;
  title: string;
  isOpenAtFirst?: boolean;
  isHeldOpen?: boolean;
  /** 1 unless it is inside another. */
  depth?: number;
  /** Shown in the heading while it is closed. */
  summary?: ComponentChildren;
  /** More attributes and listeners for the heading. */
  heading?: JSX.IntrinsicElements['button'];
  children: ComponentChildren;
}

export const groupState = (name: string, isOpenAtFirst: boolean): Signal<boolean> =>
  viewState(`open ${name}`, isOpenAtFirst);

/** Rows under a heading that folds them away. While it is closed they are not rendered. */
export function Group(props: GroupProps): JSX.Element {
  const { name, title, isOpenAtFirst = false, isHeldOpen = false, depth = 1, summary, heading, children } = props;
  const choice = groupState(name, isOpenAtFirst);
  const isOpen = isHeldOpen || choice.value;
  return (
    <section class={`group depth-${depth}`} style={{ '--depth': depth - 1 }}>
      <button
        {...heading}
        class="heading"
        aria-expanded={isOpen}
        onClick={() => isHeldOpen || (choice.value = !isOpen)}
      >
        <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
        <span>{title}</span>
        {!isOpen && summary}
      </button>
      {isOpen && children}
    </section>
  );
}
