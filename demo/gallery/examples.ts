// The official examples of the basic catalog, from the `@a2ui/web_core` package.
import {readFileSync, readdirSync} from 'node:fs';

export interface Example {
  version: string;
  name: string;
  messages: unknown[];
}

const FOLDERS = {'v0.9': 'v0_9', '1.0': 'v1_0'};
const PHOTO = /https:\/\/images\.unsplash\.com\/[^"]+/g;
const RECORDING = /https:[^"]+\.mp[34]/g;
const PICTURES_OF_PEOPLE = /contact|profile|chat|sports/;

/** Every example that needs no other catalog. All their media is moved under `base`, where drawings stand in for photographs. */
export function officialExamples(base: string): Example[] {
  return Object.entries(FOLDERS).flatMap(([version, folder]) => {
    const url = new URL(
      `../../node_modules/@a2ui/web_core/src/${folder}/schemas/catalogs/basic/examples/`,
      import.meta.url,
    );
    return readdirSync(url)
      .filter((file) => file !== 'native-grid.json')
      .map((file, index) => {
        const picture = PICTURES_OF_PEOPLE.test(file) ? 'person' : index % 2 ? 'lake' : 'dunes';
        const {messages} = JSON.parse(
          readFileSync(new URL(file, url), 'utf8')
            .replace(PHOTO, `${base}${picture}.svg`)
            .replace(RECORDING, `${base}not-served`),
        );
        return {version, name: file.replace('.json', ''), messages};
      });
  });
}
