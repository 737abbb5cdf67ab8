/** A list of objects in a form: a line for each item, of which one is open. */
import type { Signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { valueAt, type Intent, type Path } from '../../../schemas/edit/intent';
import type { ListField } from '../../../schemas/field';
import { Icon } from '../../controls/toolkit';
import type { EditorDocument } from '../shell/editor-document';
import { viewState } from '../shell/view-state';
import { OriginMark, showingHelp } from './field-row';
import { useProblems, useSame } from './field-state';
import { Group, groupState } from './group';
import { labelOf } from './labels';
import { duplicateItem, moveItem, nameKeyOf, newItem, removeItem, type ShownList } from './list-edits';

/** What an editor knows about one of its lists that the definitions do not say. */
export interface ListRules {
  /** Of one item, in lower case. */
  noun?: string;
  titleOf?(item: never, index: number): string;
  add?(list: ShownList): Intent;
  remove?(list: ShownList, index: number): Intent;
}

interface ListProps {
  file: EditorDocument;
  path: Path;
  field: ListField;
  rules?: ListRules;
  isOpenAtFirst: boolean;
  isHeldOpen: boolean;
  rowsOf(itemPath: Path): ComponentChildren;
}

const pageLength = 30;

/** The index of the item that is open, or -1. */
export const openItem = (list: Path, atFirst = -1): Signal<number> => viewState(`item ${list.join('.')}`, atFirst);

/** Opens an item, and every group and item around it. */
export function reveal(item: Path): void {
  item.forEach((key, depth) => {
    if (typeof key === 'number') openItem(item.slice(0, depth)).value = key;
    else groupState(item.slice(0, depth + 1).join('.'), true).value = true;
  });
}

export function ListSection(props: ListProps): JSX.Element {
  const { file, path, field, rules = {}, isOpenAtFirst, isHeldOpen } = props;
  const name = path.join('.');
  const noun = rules.noun ?? labelOf(path.slice(-1)).toLowerCase().replace(/s$/, '');
  const listNow = (): ShownList => ({
    field,
    path,
    items: (valueAt(file.committed.peek().value, path) ?? []) as unknown[],
  });
  const count = useSame(name, () => valueAt(file.value.value, [...path, 'length']) as number | undefined) ?? 0;
  const adder = useRef<HTMLButtonElement>(null);
  const open = openItem(path);
  const turned = viewState(`page ${name}`, 0);
  const page = Math.floor(Math.max(Math.min(open.value < 0 ? turned.value : open.value, count - 1), 0) / pageLength);
  const first = page * pageLength;
  const isFull = file.isLocked.value || count >= field.length[1];
  const change = (intent: Intent, opened: number): void => {
    file.commit(intent);
    [open.value, turned.value] = [opened, first];
  };
  const add = (): void => change(rules.add?.(listNow()) ?? { op: 'insert', path, value: newItem(listNow()) }, count);
  const turnTo = (index: number) => () => ([open.value, turned.value] = [-1, index]);

  const toolsOf = (index: number, title: string): JSX.Element => (
    <>
      <Tool
        icon="arrow-up"
        label={`Move ${title} up`}
        disabled={file.isLocked.value || index === 0}
        onClick={() => change(moveItem(listNow(), index, index - 1), index - 1)}
      />
      <Tool
        icon="copy"
        label={`Duplicate ${title}`}
        disabled={isFull}
        onClick={() => change(duplicateItem(listNow(), index), count)}
      />
      <Tool
        icon="trash"
        label={`Remove ${title}`}
        disabled={file.isLocked.value || count <= field.length[0]}
        onClick={() => {
          change((rules.remove ?? removeItem)(listNow(), index), -1);
          // The button that has the focus is about to go.
          requestAnimationFrame(() => adder.current?.focus({ preventScroll: true }));
        }}
      />
    </>
  );
  return (
    <Group
      name={name}
      title={labelOf(path.slice(-1))}
      depth={path.length}
      isOpenAtFirst={isOpenAtFirst}
      isHeldOpen={isHeldOpen}
      summary={<span class="summary aside">{count}</span>}
      heading={{ ...showingHelp(path), 'aria-description': field.description.replaceAll('`', '') }}
    >
      {Array.from({ length: Math.min(count - first, pageLength) }, (_, offset) => (
        <Item key={first + offset} {...props} index={first + offset} noun={noun} toolsOf={toolsOf} />
      ))}
      <div class="list-foot">
        <button ref={adder} class="link" disabled={isFull} onClick={add}>
          <Icon name="add" /> Add {noun}
        </button>
        {count > pageLength && (
          <>
            <Tool
              icon="chevron-left"
              label="Previous page"
              disabled={first === 0}
              onClick={turnTo(first - pageLength)}
            />
            <span class="aside">{`${first + 1}–${Math.min(first + pageLength, count)} of ${count}`}</span>
            <Tool
              icon="chevron-right"
              label="Next page"
              disabled={first + pageLength >= count}
              onClick={turnTo(first + pageLength)}
            />
          </>
        )}
        <OriginMark file={file} path={path} label={labelOf(path)} />
      </div>
    </Group>
  );
}

function Tool({
  icon,
  label,
  ...rest
}: {
  icon: string;
  label: string;
  disabled: boolean;
  onClick(): void;
}): JSX.Element {
  return (
    <button class="origin" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

type ItemProps = ListProps & { index: number; noun: string; toolsOf(index: number, title: string): JSX.Element };

function Item({ file, path, field, rules, index, noun, toolsOf, rowsOf }: ItemProps): JSX.Element {
  const itemPath = [...path, index];
  const title = useSame(itemPath.join(), () => {
    const item = valueAt(file.value.value, itemPath);
    const [name, time] = [nameKeyOf(field) ?? '', 'time'].map((key) => valueAt(item, [key]));
    if (item && rules?.titleOf) return rules.titleOf(item as never, index);
    return name ? `${name}` : `${labelOf([noun, index])}${time === undefined ? '' : `, at ${time} s`}`;
  });
  const [problem, ...others] = useProblems({ file, path: itemPath });
  const open = openItem(path);
  const isOpen = open.value === index;
  const element = useRef<HTMLDivElement>(null);
  const wasOpen = useRef(isOpen && !file.pending.peek().length);
  useLayoutEffect(() => {
    if (isOpen && !wasOpen.current) element.current?.scrollIntoView({ block: 'nearest' });
    wasOpen.current = isOpen;
  }, [isOpen]);
  return (
    <div ref={element} class={isOpen ? 'item open' : 'item'} style={{ '--depth': path.length }}>
      <div class="item-line">
        <button class="heading" aria-expanded={isOpen} onClick={() => (open.value = isOpen ? -1 : index)}>
          <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
          <span>{title}</span>
          {problem && <Icon name={problem.severity} />}
        </button>
        {toolsOf(index, title)}
      </div>
      {isOpen &&
        [problem, ...others].map(
          (each) => each?.path?.length === itemPath.length && <p class="problem">{each.message}</p>,
        )}
      {isOpen && rowsOf(itemPath)}
    </div>
  );
}
