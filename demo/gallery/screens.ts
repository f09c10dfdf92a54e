// Business screens in the extras catalog, as a model wrote them in Express.
import {readdirSync, readFileSync} from 'node:fs';

export interface Screen {
  name: string;
  source: string;
}

const FOLDER = new URL('screens/', import.meta.url);

export const businessScreens = (): Screen[] =>
  readdirSync(FOLDER).map((file) => ({
    name: file.replace('.express', ''),
    source: readFileSync(new URL(file, FOLDER), 'utf8'),
  }));
