import {galleryExamples} from './demo/gallery/examples.ts';
import {scriptedAgents} from './test/chat/agents-plugin.js';
import {freePort, launchers} from './test/support/launchers.js';

/** Gives tests the official examples, as `executeServerCommand('examples')`. */
const examples = {
  name: 'examples',
  executeCommand({command}) {
    if (command !== 'examples') return undefined;
    return galleryExamples('/demo/gallery/');
  },
};

export default {
  files: 'test/**/*.browser.test.js',
  nodeResolve: true,
  hostname: '127.0.0.1',
  port: await freePort(),
  // Focus and real key presses need the page to be the only one in front.
  concurrency: 1,
  browsers: [await launchers[process.env.TEST_BROWSER ?? 'chrome']()],
  plugins: [scriptedAgents, examples],
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 900_000,
  testFramework: {config: {timeout: 30_000}},
  filterBrowserLogs: ({args}) => !String(args[0]).startsWith('[a2ui-surface]'),
  testRunnerHtml: (framework) => `<!doctype html>
    <html lang="en-US">
      <head><title>Test</title><script src="/dist/a2ui-surface.js"></script></head>
      <body><script type="module" src="${framework}"></script></body>
    </html>`,
};
