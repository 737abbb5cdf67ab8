import type { JSX } from 'preact';
import { Form } from '../form/form';
import type { EditorDocument } from '../shell/editor-document';
import { StormView } from '../shell/storm-view';
import { Workbench } from '../shell/workbench';

const openAtFirst = ['clouds', 'fog', 'rain'];

export function WeatherEditor({ file }: { file: EditorDocument }): JSX.Element {
  return <Workbench view={<StormView file={file} />} form={<Form file={file} openAtFirst={openAtFirst} />} />;
}
