// The cells and rows of the benchmarks' table.
export const ms = (value) => `${value.toFixed(value < 10 ? 3 : 0)} ms`;
export const percent = (share) => `${(100 * share).toFixed(0)} %`;
export const alone = (label, value, target = '') => [`  ${label}`, value, '', '', target];
