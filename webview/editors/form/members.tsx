/** The rows, groups and lists of a form. */
import type { ComponentChildren, JSX } from 'preact';
import { isOptional } from '../../../schemas/edit/inheritance';
import { valueAt, type Intent, type Path } from '../../../schemas/edit/intent';
import { fieldAt } from '../../../schemas/field';
import { Icon } from '../../controls/toolkit';
import type { EditorDocument } from '../shell/editor-document';
import { FieldRow, showingHelp } from './field-row';
import { resetOf, useProblems, useSame } from './field-state';
import { Group } from './group';
import { labelOf } from './labels';
import { ListSection, type ListRules } from './list-section';
import { leavesOf, type Leaf } from './search';

export interface FormProps {
  file: EditorDocument;
  /** The groups that start open, as dotted paths. */
  openAtFirst: string[];
  /** A control in place of the usual one. */
  controlOf?: (leaf: Leaf) => ComponentChildren;
  rulesOf?: (list: Path) => ListRules | undefined;
  /** Whether a value has no effect just now. It is then shown only if the file has it, or it is searched for. */
  isIdle?: (path: Path) => boolean;
  /** What gives an optional value or group its first value. A group can do without. */
  startOf?: (path: Path) => Intent | undefined;
}

interface SectionProps extends FormProps {
  path: Path;
  leaves: Leaf[];
  isFiltered: boolean;
}

export function isChanged(file: EditorDocument, { path }: Leaf): boolean {
  return valueAt(file.content.value.written, path) !== undefined;
}

/** A group's own values, then its groups and lists. */
export function Members(props: SectionProps): JSX.Element {
  const { file, path, leaves, controlOf, rulesOf, isIdle, startOf, openAtFirst, isFiltered } = props;
  const isOwn = (leaf: Leaf): boolean => leaf.path.length === path.length + 1;
  const isRow = (leaf: Leaf): boolean => isOwn(leaf) && (leaf.field.type !== 'list' || Boolean(controlOf?.(leaf)));
  const rows = leaves.filter(isRow);
  const states = useSame(`${isFiltered} ${rows.map((leaf) => leaf.path)}`, () =>
    rows.map((leaf) => {
      if (!isFiltered && isIdle?.(leaf.path) && !isChanged(file, leaf)) return 'idle';
      return isAbsent(file, leaf.path) ? 'absent' : 'shown';
    }),
  );
  const keys = new Set(leaves.flatMap((leaf) => (isRow(leaf) ? [] : (leaf.path[path.length] ?? []))));
  return (
    <>
      {rows.map(
        (leaf, index) =>
          states[index] !== 'idle' && (
            <FieldRow key={leaf.path.join()} file={file} path={leaf.path}>
              {states[index] === 'absent' ? (
                <Switch file={file} label="Set" icon="add" intent={() => startOf?.(leaf.path) ?? []} />
              ) : (
                controlOf?.(leaf)
              )}
            </FieldRow>
          ),
      )}
      {[...keys].map((key) => {
        const inner = [...path, key];
        const field = fieldAt(file.root, inner);
        return field?.type === 'list' ? (
          <ListSection
            key={key}
            file={file}
            path={inner}
            field={field}
            rules={rulesOf?.(inner)}
            isOpenAtFirst={openAtFirst.includes(inner.join('.'))}
            isHeldOpen={isFiltered}
            rowsOf={(item) => <Members {...props} path={item} leaves={leavesOf(field.item, item)} isFiltered={false} />}
          />
        ) : (
          <Section key={key} {...props} path={inner} leaves={leaves.filter((leaf) => leaf.path[path.length] === key)} />
        );
      })}
    </>
  );
}

function Switch({
  file,
  label,
  icon,
  intent,
}: {
  file: EditorDocument;
  label: string;
  icon: string;
  intent(): Intent;
}): JSX.Element {
  return (
    <div class="list-foot">
      <button class="link" disabled={file.isLocked.value} onClick={() => file.commit(intent())}>
        <Icon name={icon} /> {label}
      </button>
    </div>
  );
}

/** Something that has no value unless the file gives it one. */
function isAbsent(file: EditorDocument, path: Path): boolean {
  return isOptional(fieldAt(file.root, path)) && valueAt(file.value.value, path) === undefined;
}

function OptionalMembers(props: SectionProps): JSX.Element {
  const { file, path, startOf } = props;
  const name = labelOf(path.slice(-1)).toLowerCase();
  const isThere = !useSame(path.join(), () => isAbsent(file, path));
  const intent = (): Intent => (isThere ? resetOf(path) : (startOf?.(path) ?? { op: 'set', path, value: {} }));
  return (
    <>
      {isThere && <Members {...props} />}
      <Switch
        key="switch"
        file={file}
        label={`${isThere ? 'Remove' : 'Add'} ${name}`}
        icon={isThere ? 'trash' : 'add'}
        intent={intent}
      />
    </>
  );
}

function Section(props: SectionProps): JSX.Element {
  const { file, path, leaves, isFiltered, openAtFirst } = props;
  const name = path.join('.');
  return (
    <Group
      name={name}
      title={labelOf(path.slice(-1))}
      depth={path.length}
      isOpenAtFirst={openAtFirst.includes(name)}
      isHeldOpen={isFiltered}
      summary={<Summary file={file} path={path} leaves={leaves} />}
      heading={{ ...showingHelp(path), 'aria-description': fieldAt(file.root, path)?.description.replaceAll('`', '') }}
    >
      {isOptional(fieldAt(file.root, path)) ? <OptionalMembers {...props} /> : <Members {...props} />}
    </Group>
  );
}

/** What a closed group hides. */
function Summary({ file, path, leaves }: Pick<SectionProps, 'file' | 'path' | 'leaves'>): JSX.Element {
  const count = useSame('', () => leaves.filter((leaf) => isChanged(file, leaf)).length);
  const [problem] = useProblems({ file, path });
  return (
    <span class="summary aside">
      {count > 0 && `${count} changed`}
      {problem && <Icon name={problem.severity} />}
      {problem && <span class="unseen">, has a problem</span>}
    </span>
  );
}
