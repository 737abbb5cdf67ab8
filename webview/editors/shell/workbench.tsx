import { computed } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { useSize } from '../../controls/size';
import { Splitter } from '../../controls/splitter';
import { Tabs } from '../../controls/tabs';
import { IconButton } from '../../controls/toolkit';
import { viewState } from './view-state';
import './workbench.css';

interface WorkbenchProps {
  view: JSX.Element;
  form: JSX.Element;
  /** By the names of their tabs. */
  panes?: Record<string, JSX.Element>;
  /** Buttons beside the tabs. */
  tools?: ComponentChildren;
  /** Of the height, at first. */
  viewShare?: number;
}

const narrowBelow = 760;

export const openPane = viewState('pane', 'Details');

/** The 3D view over some panes, with the form beside them. In a narrow tab the form is one of the panes. */
export function Workbench({ view, form, panes = {}, tools, viewShare = 0.58 }: WorkbenchProps): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const size = useSize(element);
  const isNarrow = useMemo(() => computed(() => (size.value.width || innerWidth) < narrowBelow), []).value;
  const docked: Record<string, JSX.Element> = isNarrow ? { Details: form, ...panes } : panes;
  const names = Object.keys(docked);
  const shown = names.find((name) => name === openPane.value) ?? names[0];
  const showsView = viewState('showsView', true);
  const top = isNarrow ? viewState('narrowViewShare', 0.42) : viewState('viewShare', viewShare);
  const left = viewState('leftShare', 0.68);
  return (
    <div ref={element} class="panes" style={{ '--left': left.value, '--top': shown ? top.value : 1 }}>
      <div class="panes-main">
        {(showsView.value || !shown) && view}
        {showsView.value && shown && <Splitter label="Height of the storm view" share={top} />}
        {shown && (
          <div class="dock">
            <div class="dock-bar">
              <Tabs
                label="Pane"
                options={names.map((value) => ({ value, text: value }))}
                value={shown}
                onChange={(chosen) => (openPane.value = chosen)}
              />
              {tools}
              <IconButton
                icon={showsView.value ? 'chevron-up' : 'chevron-down'}
                label={showsView.value ? 'Hide the storm' : 'Show the storm'}
                onClick={() => (showsView.value = !showsView.value)}
              />
            </div>
            {docked[shown]}
          </div>
        )}
      </div>
      {!isNarrow && <Splitter isVertical label="Width of the details" share={left} />}
      {!isNarrow && form}
    </div>
  );
}
