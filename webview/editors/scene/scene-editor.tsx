import type { JSX } from 'preact';
import { cueActions, type Cue, type CueAction } from '../../../schemas/cues';
import { valueAt, type Path } from '../../../schemas/edit/intent';
import type { Scene } from '../../../schemas/scene';
import type { CloudInstance } from '../../../schemas/scene/cloud-field';
import type { WeatherChange } from '../../../schemas/scene/weather-changes';
import { TextInput } from '../../controls/text-input';
import { Dropdown } from '../../controls/toolkit';
import { resetOf, useActing, useSame } from '../form/field-state';
import { Form } from '../form/form';
import { formatDistance, labelOf } from '../form/labels';
import type { ListRules } from '../form/list-section';
import type { Leaf } from '../form/search';
import type { EditorDocument } from '../shell/editor-document';
import { StormView } from '../shell/storm-view';
import { Workbench } from '../shell/workbench';
import type { MapView } from './map-view';
import {
  addCamera,
  addCameraKey,
  addCloud,
  addStorm,
  addWeather,
  isIdle,
  removeStorm,
  renameStorm,
  setCueAction,
  startOf,
} from './scene-edits';
import { MapTools, mapView, SceneMap } from './scene-map';

type SceneFile = EditorDocument<Scene>;
interface ItemProps {
  file: SceneFile;
  path: Path;
}

const openAtFirst = ['storms', 'cameras', 'clock', 'weather'];

export function SceneEditor({ file }: { file: SceneFile }): JSX.Element {
  return (
    <Workbench
      view={<StormView file={file} />}
      viewShare={0.54}
      form={
        <Form
          file={file}
          openAtFirst={openAtFirst}
          controlOf={(leaf) => controlOf(file, leaf)}
          rulesOf={(list) => rulesOf(file, list)}
          isIdle={(path) => isIdle(file.value.value, path)}
          startOf={(path) => startOf(sceneIn(file), path)}
        />
      }
      panes={{ Map: <SceneMap file={file} /> }}
      tools={<MapTools file={file} />}
    />
  );
}

const sceneIn = (file: SceneFile): Scene => file.committed.peek().value as Scene;

/** New storms, cameras and clouds go where the map is looking. */
function rulesOf(file: SceneFile, list: Path): ListRules | undefined {
  const view = (): MapView => mapView.peek() ?? { center: [0, 0], metresPerPixel: 300 };
  const rules: Record<string, ListRules> = {
    storms: {
      add: () => addStorm(sceneIn(file), view().center),
      remove: (_, index) => removeStorm(sceneIn(file), index),
    },
    cameras: { add: () => addCamera(sceneIn(file), view().center, 100 * view().metresPerPixel) },
    'cameras.keys': { add: (keys) => addCameraKey(sceneIn(file), keys, 40 * view().metresPerPixel) },
    'clouds.instances': {
      noun: 'cloud',
      add: () => addCloud(sceneIn(file), view().center),
      titleOf: ({ type, size }: CloudInstance, index) => `${index + 1}: ${type}, ${formatDistance(size)}`,
    },
    weather: {
      noun: 'weather change',
      add: addWeather,
      titleOf: ({ time }: WeatherChange, index) =>
        `${time} s: ${valueAt(file.content.value.written, ['weather', index, 'preset']) ?? 'builtin:fair'}`,
    },
    cues: {
      titleOf: ({ time, action, storm }: Cue) =>
        `${time} s: ${labelOf([action]).toLowerCase()}${storm && `, ${storm}`}`,
    },
  };
  return rules[list.filter((key) => typeof key === 'string').join('.')];
}

const controls: Record<string, (props: ItemProps) => JSX.Element> = {
  'storms.id': StormId,
  'cues.storm': CueStorm,
  'cues.action': CueActionChoice,
};

function controlOf(file: SceneFile, { path }: Leaf): JSX.Element | undefined {
  const Control = controls[`${path[0]}.${path[2]}`];
  return Control && <Control file={file} path={path} />;
}

function StormId({ file, path }: ItemProps): JSX.Element {
  const index = path[1] as number;
  const rename = (typed: string): string | undefined => {
    const id = typed.trim();
    if (id === '') return 'A storm needs an id.';
    if (sceneIn(file).storms.some((storm, at) => at !== index && storm.id === id)) return 'Another storm has this id.';
    file.commit(renameStorm(sceneIn(file), index, id));
    return undefined;
  };
  return (
    <TextInput
      label={labelOf(path)}
      value={useActing({ file, path })}
      isLocked={file.isLocked.value}
      onCommit={rename}
    />
  );
}

function CueStorm({ file, path }: ItemProps): JSX.Element {
  const value = useActing<string>({ file, path });
  const ids = useSame('', () => file.value.value.storms.map(({ id }) => id));
  // The toolkit takes an empty value for none, so the options are numbered.
  const choices = [...new Set(['', ...ids, value])];
  return (
    <Dropdown
      label={labelOf(path)}
      options={choices.map((id, index) => ({ value: `${index}`, text: id || 'Every storm' }))}
      value={`${choices.indexOf(value)}`}
      disabled={file.isLocked.value}
      onChange={(index) => {
        const id = choices[Number(index)];
        if (id !== value) file.commit(id ? { op: 'set', path, value: id } : resetOf(path));
      }}
    />
  );
}

function CueActionChoice({ file, path }: ItemProps): JSX.Element {
  const value = useActing<CueAction>({ file, path });
  return (
    <Dropdown
      label={labelOf(path)}
      options={(Object.keys(cueActions) as CueAction[]).map((action) => ({ value: action, text: labelOf([action]) }))}
      value={value}
      disabled={file.isLocked.value}
      onChange={(action) => action !== value && file.commit(setCueAction(path[1] as number, action))}
    />
  );
}
