import {execFileSync} from 'node:child_process';
import {existsSync} from 'node:fs';
import {homedir} from 'node:os';
import {delimiter, join} from 'node:path';
import {install, resolveBuildId, detectBrowserPlatform} from '@puppeteer/browsers';

const CHROMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const isRoot = process.getuid?.() === 0;

export const onPath = (names) =>
  names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);

/** The Chrome or Chromium to test with. If the machine has none, this installs one. */
export async function chromePath() {
  const found = process.env.CHROME_PATH || onPath(CHROMES);
  if (found) return found;
  if (isRoot && existsSync('/etc/debian_version')) {
    console.log("No browser in CHROME_PATH or on PATH: installing Debian's chromium.");
    const options = {stdio: 'inherit', env: {...process.env, DEBIAN_FRONTEND: 'noninteractive'}};
    execFileSync('apt-get', ['update', '-qq'], options);
    execFileSync('apt-get', ['install', '-y', '-qq', 'chromium'], options);
    return onPath(CHROMES);
  }
  const cacheDir = join(homedir(), '.cache', 'puppeteer');
  console.log(`No browser in CHROME_PATH or on PATH: installing Chrome in ${cacheDir}.`);
  const buildId = await resolveBuildId('chrome', detectBrowserPlatform(), 'stable');
  return (await install({browser: 'chrome', buildId, cacheDir})).executablePath;
}

/** Flags that keep Chrome on loopback: no other name or address resolves. */
export const chromeArgs = [
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--disable-gpu',
  '--no-first-run',
  ...(isRoot ? ['--no-sandbox'] : []),
];
