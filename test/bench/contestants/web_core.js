import {effect, getValue, MessageProcessor, NodeResolver} from '@a2ui/web_core';
import {renderA2uiNode, setMarkdownRenderer} from '@a2ui/web_core/universal';
import {basicCatalog} from 'bench:catalog';
import {renderMarkdown} from 'bench:markdown';
import {nothing, render} from 'lit';
import {drive} from './plumbing.js';

if (renderMarkdown) setMarkdownRenderer(renderMarkdown);

globalThis.contestant = (host) =>
  drive(new MessageProcessor([basicCatalog]), host, (surface, box) => {
    let resolver;
    let stop;
    // Resolving after the first batch of messages spares it a pass for each component of that batch.
    queueMicrotask(() => {
      resolver = new NodeResolver(surface, surface.defaultCatalog);
      stop = effect(() => {
        const root = getValue(resolver.rootNode);
        render(root ? renderA2uiNode(root) : nothing, box);
      });
    });
    return () => {
      stop();
      resolver.dispose();
    };
  });
