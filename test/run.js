// Runs every test, or the files named as arguments. `*.browser.test.js` run inside the browser; `*.node.test.js` run
// in Node, and so do `*.page.test.js`, which drive whole pages against servers of their own.
import {spawnSync} from 'node:child_process';
import {readdirSync} from 'node:fs';
import {join} from 'node:path';
import {chromePath} from './support/browser-path.js';

const named = process.argv.slice(2);
const files = named.length
  ? named
  : readdirSync('test', {recursive: true})
      .filter((file) => !file.includes('node_modules'))
      .map((file) => join('test', file));
const env = {...process.env, CHROME_PATH: await chromePath(), TZ: 'America/New_York'};

function passes(pattern, command) {
  const chosen = files.filter((file) => pattern.test(file));
  return !chosen.length || spawnSync(process.execPath, [...command, ...chosen], {stdio: 'inherit', env}).status === 0;
}

const results = [
  passes(/\.browser\.test\.js$/, ['node_modules/@web/test-runner/dist/bin.js']),
  passes(/\.(node|page)\.test\.js$/, ['--test', '--test-reporter=spec', '--test-concurrency=2']),
];
process.exitCode = results.every(Boolean) ? 0 : 1;
