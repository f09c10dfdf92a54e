import {basicCatalog} from '@a2ui/lit/v0_9';
import {MessageProcessor} from '@a2ui/web_core/v0_9';
import {setMarkdownRenderer} from '@a2ui/web_core/v0_9/basic_catalog';
import {renderMarkdown} from 'bench:markdown';
import {drive} from './plumbing.js';

if (renderMarkdown) setMarkdownRenderer(renderMarkdown);

globalThis.contestant = (host) =>
  drive(new MessageProcessor([basicCatalog]), host, (surface, box) => {
    box.append(Object.assign(document.createElement('a2ui-surface'), {surface}));
  });
