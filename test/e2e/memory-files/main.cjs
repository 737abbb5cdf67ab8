// Serves two folders under the scheme `memory`. Like many virtual file systems, it cannot be searched.
const { Disposable, EventEmitter, FileChangeType, FileSystemError, FileType, workspace } = require('vscode');

const texts = {
  '/shots/one/eye.storm.json': '{ "extends": "../../house/base.storm.json", "curves": { "layerTop": 0.5 } }',
  '/house/base.storm.json': '{ "curves": { "layerBottom": 0.6 } }',
  '/house/typo.storm-flow.json': '{ "enbled": true }',
};
const files = new Map(Object.entries(texts).map(([path, text]) => [path, new TextEncoder().encode(text)]));
const changes = new EventEmitter();
const below = ({ path }) => [...files.keys()].filter((file) => file.startsWith(`${path}/`.replace('//', '/')));

function stat(uri) {
  const bytes = files.get(uri.path);
  if (!bytes && below(uri).length === 0) throw FileSystemError.FileNotFound(uri);
  return { type: bytes ? FileType.File : FileType.Directory, size: bytes?.length ?? 0, ctime: 0, mtime: 0 };
}

const provider = {
  onDidChangeFile: changes.event,
  watch: () => Disposable.from(),
  stat,
  readFile: (uri) => (stat(uri), files.get(uri.path)),
  readDirectory(uri) {
    const depth = uri.path.split('/').filter(Boolean).length;
    const names = new Set(below(uri).map((file) => file.split('/')[depth + 1]));
    return [...names].map((name) => [name, files.has(`${uri.path}/${name}`) ? FileType.File : FileType.Directory]);
  },
  createDirectory() {},
  delete(uri) {
    files.delete(uri.path);
    changes.fire([{ type: FileChangeType.Deleted, uri }]);
  },
  rename(from, to) {
    provider.writeFile(to, provider.readFile(from));
    provider.delete(from);
  },
  writeFile(uri, bytes) {
    const type = files.has(uri.path) ? FileChangeType.Changed : FileChangeType.Created;
    files.set(uri.path, bytes);
    changes.fire([{ type, uri }]);
  },
};

exports.activate = () => workspace.registerFileSystemProvider('memory', provider, { isCaseSensitive: true });
