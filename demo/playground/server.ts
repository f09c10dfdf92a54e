import {readFile} from 'node:fs/promises';
import {fileURLToPath} from 'node:url';
import {build} from 'esbuild';
import MarkdownIt from 'markdown-it';
import type {Handler} from '../http.ts';

/** The playground's script, bundled with CodeMirror. */
export const sendPlayground: Handler = async (_, response) => {
  const entryPoints = [fileURLToPath(new URL('page.js', import.meta.url))];
  const {outputFiles} = await build({entryPoints, bundle: true, format: 'esm', write: false});
  response.writeHead(200, {'content-type': 'text/javascript; charset=utf-8'}).end(outputFiles[0].contents);
};

/** The manual's reference of components, as a page. */
export const sendReference: Handler = async (_, response) => {
  const reference = await readFile(new URL('../../docs/reference.md', import.meta.url), 'utf8');
  response.writeHead(200, {'content-type': 'text/html; charset=utf-8'}).end(`<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Reference · a2ui-surface</title>
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/demo.css">
<header class="site"><a href="/">a2ui-surface</a></header>
<main class="reference">${new MarkdownIt().render(reference)}</main>`);
};
