// The cells and rows of the benchmarks' table.
export const ms = (value) => `${value.toFixed(value < 10 ? 3 : 0)} ms`;
export const percent = (share) => `${(100 * share).toFixed(0)} %`;
export const alone = (label, value, target = '') => [`  ${label}`, value, '', '', target];
export const mebibytes = (bytes) => `${(bytes / 2 ** 20).toFixed(0)} MiB`;

/** A string is a heading, and a list is a row. Columns are as wide as they need to be, or as `least` says. */
export function table(lines, least = []) {
  const rows = lines.filter(Array.isArray);
  const widthOf = (column) => Math.max(least[column] ?? 0, ...rows.map((row) => row[column]?.length ?? 0));
  const pad = (cell, column) => (column === 0 ? cell.padEnd(widthOf(0)) : cell.padStart(widthOf(column)));
  return lines.map((line) => (Array.isArray(line) ? line.map(pad).join('   ').trimEnd() : line)).join('\n');
}

/** Those that were asked for, or else all. */
export function chosen(given, known, what) {
  const unknown = given?.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`There is no ${what} "${unknown}". Choose from: ${known.join(', ')}.`);
  return given?.length > 0 ? given : known;
}
