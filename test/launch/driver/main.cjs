// Runs the functions that a test sends to a socket in the test's own private folder.
const { rmSync } = require('node:fs');
const { createServer } = require('node:http');
const { json } = require('node:stream/consumers');
const vscode = require('vscode');

exports.activate = () => {
  const socket = process.env.STORMWRIGHT_DRIVER;
  // It is left behind by the extension host before a restart.
  rmSync(socket, { force: true });
  createServer(async (request, response) => {
    const { source, argument } = await json(request);
    try {
      response.end(JSON.stringify({ result: await new Function(`return ${source}`)()(vscode, argument) }));
    } catch (error) {
      response.end(JSON.stringify({ error: String(error) }));
    }
  }).listen(socket);
};
