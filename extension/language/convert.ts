/** Between the editor's classes and the plain data that crosses to the service. */
import { Location, Position, Range, TextEdit, Uri } from 'vscode';
import type * as plain from 'vscode-json-languageservice';

export function plainPosition({ line, character }: Position): plain.Position {
  return { line, character };
}

export function plainRange({ start, end }: Range): plain.Range {
  return { start: plainPosition(start), end: plainPosition(end) };
}

export function toPosition({ line, character }: plain.Position): Position {
  return new Position(line, character);
}

export function toRange({ start, end }: plain.Range): Range {
  return new Range(toPosition(start), toPosition(end));
}

export function toTextEdit({ range, newText }: plain.TextEdit): TextEdit {
  return new TextEdit(toRange(range), newText);
}

export function toLocation({ uri, range }: plain.Location): Location {
  return new Location(Uri.parse(uri), toRange(range));
}
