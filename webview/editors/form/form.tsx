/** A form generated from the parameter definitions, so a new parameter has its control as soon as it is defined. */
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { isError } from '../../../schemas/problem';
import { isUndoOrRedo } from '../../controls/interaction';
import { Icon, IconButton } from '../../controls/toolkit';
import { ProblemLine } from '../shell/notices';
import { keptScroll, viewState } from '../shell/view-state';
import { FieldHelp } from './field-row';
import { isWithin, useSame } from './field-state';
import { isChanged, Members, type FormProps } from './members';
import { leavesOf, search } from './search';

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
