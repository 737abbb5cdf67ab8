import { Uri, type Webview } from 'vscode';

/** The hash of no text. The webview toolkit adds an empty <style> for a moment, to test for `:focus-visible`. */
const emptyStyle = "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='";

/** Points `webview` at the script and style sheet `dist/<bundle>.*`, and lets it run only what that imports. */
export function loadWebviewPage(webview: Webview, extensionUri: Uri, bundle: string): void {
  const dist = Uri.joinPath(extensionUri, 'dist');
  const address = (ending: string): string => webview.asWebviewUri(Uri.joinPath(dist, bundle + ending)).toString();
  const nonce = crypto.randomUUID();
  const policy = [
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource} ${emptyStyle}`,
    `font-src ${webview.cspSource}`,
  ].join('; ');
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [dist] };
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="stylesheet" href="${address('.css')}">
  </head>
  <body><script type="module" nonce="${nonce}" src="${address('.js')}"></script></body>
</html>`;
}
