import {A2uiSurface, basicCatalog, MarkdownContext} from '@a2ui/react/v0_9';
import {MessageProcessor} from '@a2ui/web_core/v0_9';
import {renderMarkdown} from 'bench:markdown';
import {createElement} from 'react';
import {flushSync} from 'react-dom';
import {createRoot} from 'react-dom/client';
import {drive} from './plumbing.js';

globalThis.contestant = (host) =>
  drive(new MessageProcessor([basicCatalog]), host, (surface, box) => {
    const root = createRoot(box);
    const tree = createElement(MarkdownContext, {value: renderMarkdown}, createElement(A2uiSurface, {surface}));
    // After the first batch, but before the frame: left to React, a surface could be deleted without ever being drawn.
    queueMicrotask(() => flushSync(() => root.render(tree)));
    return () => root.unmount();
  });
