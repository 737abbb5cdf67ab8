/** `stormwright`: all the entry points. */
export * from './assets';
export * from './export';
export * from './renderer';
export * from './runtime';
