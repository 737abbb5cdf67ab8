/** `stormwright`: all three entry points. */
export * from './assets';
export * from './renderer';
export * from './runtime';
