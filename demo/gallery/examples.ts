// The official examples of the basic catalog, from the `@a2ui/web_core` package.
import {readFileSync, readdirSync} from 'node:fs';
import {join} from 'node:path';
import {fileURLToPath} from 'node:url';

export interface Example {
  version: string;
  name: string;
  messages: unknown[];
}

const FOLDERS = {'v0.9': 'v0_9', '1.0': 'v1_0'};
const PHOTO = /https:\/\/images\.unsplash\.com\/[^"]+/g;
const RECORDING = /https:[^"]+\.mp[34]/g;
const PICTURES_OF_PEOPLE = /contact|profile|chat|sports/;

/** The examples in a folder that need no other catalog. */
export const examplesIn = (folder: string, version: string): Example[] =>
  readdirSync(folder).flatMap((file) => {
    const content = JSON.parse(readFileSync(join(folder, file), 'utf8'));
    const name = file.replace('.json', '');
    return content.customComponents ? [] : {version, name, messages: content.messages ?? content};
  });

export const officialExamples = (): Example[] =>
  Object.entries(FOLDERS).flatMap(([version, folder]) => {
    const path = `../../node_modules/@a2ui/web_core/src/${folder}/schemas/catalogs/basic/examples`;
    return examplesIn(fileURLToPath(new URL(path, import.meta.url)), version);
  });

/** The official examples with all their media moved under `base`, where drawings stand in for photographs. */
export const galleryExamples = (base: string): Example[] =>
  officialExamples().map((example, index) => {
    const picture = PICTURES_OF_PEOPLE.test(example.name) ? 'person' : index % 2 ? 'lake' : 'dunes';
    const text = JSON.stringify(example);
    return JSON.parse(text.replace(PHOTO, `${base}${picture}.svg`).replace(RECORDING, `${base}not-served`));
  });
