/** A form generated from the parameter definitions, so a new parameter has its control as soon as it is defined. */
import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { fieldAt } from '../../../schemas/field';
import { valueAt, type Path } from '../../../schemas/edit/intent';
import { isError } from '../../../schemas/problem';
import { isUndoOrRedo } from '../../controls/interaction';
import { Icon, IconButton } from '../../controls/toolkit';
import type { EditorDocument } from '../shell/editor-document';
import { ProblemLine } from '../shell/notices';
import { keptScroll, viewState } from '../shell/view-state';
import { FieldHelp, FieldRow, showingHelp } from './field-row';
import { isWithin, useProblems, useSame } from './field-state';
import { Group } from './group';
import { labelOf } from './labels';
import { leavesOf, search, type Leaf } from './search';

interface FormProps {
  file: EditorDocument;
  /** The groups that start open, as dotted paths. */
  openAtFirst: string[];
  /** A control in place of the usual one. Lists have no usual one. */
  controlOf?: (leaf: Leaf) => ComponentChildren;
}

interface SectionProps extends FormProps {
  path: Path;
  leaves: Leaf[];
  isFiltered: boolean;
}

export function Form(props: FormProps): JSX.Element {
  const { file } = props;
  const query = viewState('search', '');
  const onlyChanged = viewState('onlyChanged', false);
  const all = useMemo(() => leavesOf(file.root), [file]);
  const scroll = useMemo(() => keptScroll('formScroll'), []);
  const changed = useSame('', () => (onlyChanged.value ? all.map((leaf) => isChanged(file, leaf)) : undefined));
  const leaves = search(changed ? all.filter((_, index) => changed[index]) : all, query.value);
  const isFiltered = query.value.trim() !== '' || onlyChanged.value;
  const unplaced = useSame('', () =>
    file.snapshot.value.problems.filter(
      (problem) => !isError(problem) && !all.some(({ path }) => isWithin(problem.path, path)),
    ),
  );
  return (
    <div class="form">
      <div class="form-search">
        <span class="text-input">
          <Icon name="search" />
          <input
            role="searchbox"
            aria-label="Search parameters"
            placeholder="Search parameters"
            spellcheck={false}
            value={query.value}
            onInput={({ currentTarget }) => (query.value = currentTarget.value)}
            onKeyDown={(event) => {
              if (event.key === 'Escape') query.value = '';
              if (isUndoOrRedo(event)) event.stopPropagation();
            }}
          />
        </span>
        <IconButton
          icon={onlyChanged.value ? 'filter-filled' : 'filter'}
          label={onlyChanged.value ? 'Show all parameters' : 'Show only changed parameters'}
          isOn={onlyChanged.value}
          onClick={() => (onlyChanged.value = !onlyChanged.value)}
        />
      </div>
      <div class="form-rows" {...scroll}>
        {unplaced.map((problem) => (
          <div class="problem">
            <Icon name="warning" />
            <ProblemLine file={file} problem={problem} />
          </div>
        ))}
        <Members {...props} path={[]} leaves={leaves} isFiltered={isFiltered} />
        <p class={leaves.length === 0 ? 'nothing aside' : 'unseen'} role="status">
          {isFiltered && (leaves.length === 0 ? 'No parameter matches.' : `${leaves.length} found.`)}
        </p>
      </div>
      <FieldHelp file={file}>Point at a parameter to read what it does. Drag a number sideways to change it.</FieldHelp>
    </div>
  );
}

function isChanged(file: EditorDocument, { path }: Leaf): boolean {
  return valueAt(file.content.value.written, path) !== undefined;
}

/** A group's own values, then its groups. */
function Members(props: SectionProps): JSX.Element {
  const { file, path, leaves, controlOf } = props;
  const isOwn = (leaf: Leaf): boolean => leaf.path.length === path.length + 1;
  const groups = new Set(leaves.flatMap((leaf) => (isOwn(leaf) ? [] : (leaf.path[path.length] ?? []))));
  return (
    <>
      {leaves.filter(isOwn).map((leaf) => (
        <FieldRow key={leaf.path.join()} file={file} path={leaf.path}>
          {controlOf?.(leaf)}
        </FieldRow>
      ))}
      {[...groups].map((key) => (
        <Section
          key={key}
          {...props}
          path={[...path, key]}
          leaves={leaves.filter((leaf) => leaf.path[path.length] === key)}
        />
      ))}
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
      <Members {...props} />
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
