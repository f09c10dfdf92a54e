import {chromeLauncher} from '@web/test-runner-chrome';
import {chromeArgs, chromePath} from './test/support/browser-path.js';

export default {
  files: 'test/**/*.browser.test.js',
  nodeResolve: true,
  hostname: '127.0.0.1',
  // Focus and real key presses need the page to be the only one in front.
  concurrency: 1,
  browsers: [chromeLauncher({launchOptions: {executablePath: await chromePath(), args: chromeArgs}})],
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 600_000,
  testFramework: {config: {timeout: 30_000}},
  filterBrowserLogs: ({args}) => !String(args[0]).startsWith('[a2ui-surface]'),
  testRunnerHtml: (framework) => `<!doctype html>
    <html lang="en-US">
      <head><title>Test</title><script src="/dist/a2ui-surface.js"></script></head>
      <body><script type="module" src="${framework}"></script></body>
    </html>`,
};
