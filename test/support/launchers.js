// The browsers that the browser suite can run in. None of them can reach anything but loopback.
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {createServer} from 'node:net';
import {setTimeout as sleep} from 'node:timers/promises';
import {chromeLauncher} from '@web/test-runner-chrome';
import {chromeArgs, chromePath, onPath} from './browser-path.js';

const HOST = '127.0.0.1';

/** A loopback server that hangs up on everyone. As a browser's proxy, it keeps the browser off the network. */
async function deadEnd() {
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(0, HOST), 'listening');
  return server;
}

/** A port that the system has just given out, for a program that cannot ask for one itself. */
export async function freePort() {
  const holder = await deadEnd();
  const {port} = holder.address();
  await once(holder.close(), 'close');
  return port;
}

function need(names, advice) {
  const path = onPath(names);
  if (!path) throw new Error(`There is no ${names[0]} on PATH. ${advice}`);
  return path;
}

async function chrome() {
  return chromeLauncher({launchOptions: {executablePath: await chromePath(), args: chromeArgs}});
}

async function firefox() {
  const executablePath =
    process.env.FIREFOX_PATH || need(['firefox', 'firefox-esr'], 'Install it or set FIREFOX_PATH.');
  const {port} = (await deadEnd()).address();
  const extraPrefsFirefox = {
    'network.proxy.type': 1,
    'network.proxy.http': HOST,
    'network.proxy.http_port': port,
    'network.proxy.ssl': HOST,
    'network.proxy.ssl_port': port,
    'network.proxy.failover_direct': false,
    'network.proxy.allow_bypass': false,
    'network.dns.disablePrefetch': true,
  };
  const launcher = chromeLauncher({launchOptions: {browser: 'firefox', executablePath, extraPrefsFirefox}});
  return Object.assign(launcher, {name: 'Firefox'});
}

async function webkit() {
  const path = need(['WebKitWebDriver'], "Install Debian's webkit2gtk-driver and xvfb.");
  const {webdriverLauncher} = await import('@web/test-runner-webdriver');
  const proxy = `${HOST}:${(await deadEnd()).address().port}`;
  const port = await freePort();
  const driver = spawn(path, [`--host=${HOST}`, `--port=${port}`], {stdio: 'ignore'});
  process.on('exit', () => driver.kill());
  while (!(await fetch(`http://${HOST}:${port}/status`).catch(() => false))) {
    if (driver.exitCode !== null) throw new Error(`WebKitWebDriver ended with code ${driver.exitCode}.`);
    await sleep(50);
  }
  return webdriverLauncher({
    hostname: HOST,
    port,
    capabilities: {
      browserName: 'MiniBrowser',
      'wdio:enforceWebDriverClassic': true,
      proxy: {proxyType: 'manual', httpProxy: proxy, sslProxy: proxy, noProxy: [HOST, 'localhost']},
    },
  });
}

export const launchers = {chrome, firefox, webkit};
