import {chromium} from 'playwright-core';
import {chromeArgs, chromePath} from './browser-path.js';

/** A Chromium that reaches only loopback, with any further flags. */
export const launchChromium = async (...flags) =>
  chromium.launch({executablePath: await chromePath(), args: [...chromeArgs, ...flags]});
