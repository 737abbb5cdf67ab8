/** The assets by kind, each with its problems and its users. */
import {
  ThemeColor,
  ThemeIcon,
  type TreeItem,
  TreeItemCollapsibleState,
  Uri,
  commands,
  window,
  workspace,
  type Disposable,
  type Event,
} from 'vscode';
import { assetKindOf, assetKinds } from '../../schemas/kinds';
import { isError, type Problem, type Tally } from '../../schemas/problem';
import { count } from '../../schemas/wording';
import type { Row } from '../service/outline';
import type { Service } from '../service/protocol';
import { fileNameOf } from '../uris';
import { rangeOf } from './diagnostics';
import { stormsView } from './names';

const { None, Collapsed, Expanded } = TreeItemCollapsibleState;
const errorIcon = new ThemeIcon('error', new ThemeColor('problemsErrorIcon.foreground'));
const warningIcon = new ThemeIcon('warning', new ThemeColor('problemsWarningIcon.foreground'));

const joined = (...parts: (string | false)[]): string => parts.filter(Boolean).join(' · ');

function describe({ errors, warnings }: Tally): string {
  return [errors && count(errors, 'error'), warnings && count(warnings, 'warning')].filter(Boolean).join(', ');
}

function shortName(file: string): string {
  const name = fileNameOf(Uri.parse(file));
  const kind = assetKindOf(name);
  return (kind && name.slice(0, -assetKinds[kind].suffix.length)) || name;
}

function groupItem(row: Row & { type: 'assets' }): TreeItem {
  const { of, run, first, last } = row;
  const id = JSON.stringify([of, run]);
  if (run) {
    return {
      id,
      label: `${shortName(first)} … ${shortName(last)}`,
      description: describe(row),
      collapsibleState: Collapsed,
    };
  }
  const description = describe(row);
  return 'kind' in of
    ? { id, label: `${assetKinds[of.kind].title}s (${row.count})`, description, collapsibleState: Expanded }
    : {
        id,
        label: `Used by ${count(row.count, 'asset')}`,
        description,
        iconPath: new ThemeIcon('references'),
        collapsibleState: Collapsed,
      };
}

function assetItem(row: Row & { type: 'asset' }): TreeItem {
  const { file, users, errors, warnings, isUser } = row;
  const uri = Uri.parse(file);
  const path = workspace.asRelativePath(uri);
  const kind = assetKindOf(uri.path);
  const kindIcon = kind && new ThemeIcon(assetKinds[kind].icon);
  return {
    // An asset is listed once under its kind, and any number of times as a user.
    id: isUser ? undefined : file,
    label: shortName(file),
    description: joined(describe(row), users > 0 && `used by ${users}`, path.slice(0, path.lastIndexOf('/') + 1)),
    tooltip: path,
    iconPath: errors > 0 ? errorIcon : warnings > 0 ? warningIcon : kindIcon,
    contextValue: 'asset',
    command: { title: 'Open', command: 'vscode.open', arguments: [uri] },
    collapsibleState: !isUser && errors + warnings + users > 0 ? Collapsed : None,
  };
}

function problemItem(problem: Problem): TreeItem {
  const { file, line, code, message } = problem;
  return {
    label: message,
    description: `line ${line}`,
    tooltip: `${message} [${code}]`,
    iconPath: isError(problem) ? errorIcon : warningIcon,
    command: { title: 'Show', command: 'vscode.open', arguments: [Uri.parse(file), { selection: rangeOf(problem) }] },
  };
}

function itemOf(row: Row): TreeItem {
  if (row.type === 'assets') return groupItem(row);
  return row.type === 'asset' ? assetItem(row) : problemItem(row.problem);
}

export function registerStormsView(service: Service, onDidChangeTreeData: Event<void>): Disposable[] {
  return [
    window.createTreeView<Row>(stormsView, {
      showCollapseAll: true,
      treeDataProvider: { onDidChangeTreeData, getTreeItem: itemOf, getChildren: (row) => service.rowsBelow(row) },
    }),
    commands.registerCommand('stormwright.previewRow', ({ file }: { file: string }) =>
      commands.executeCommand('stormwright.openPreviewToSide', Uri.parse(file)),
    ),
  ];
}
