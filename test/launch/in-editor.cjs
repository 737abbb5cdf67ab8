// What VS Code loads as `extensionTestsPath`.
exports.run = async () => (await import('./mocha-job.mjs')).runMochaJob();
