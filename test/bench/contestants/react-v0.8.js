import {A2UIProvider, A2UIRenderer, initializeDefaultCatalog, useA2UIActions} from '@a2ui/react/v0_8';
import {createElement} from 'react';
import {flushSync} from 'react-dom';
import {createRoot} from 'react-dom/client';
import {plumbing} from './plumbing.js';

initializeDefaultCatalog();

globalThis.contestant = (host) => {
  let actions;
  function Surfaces() {
    actions = useA2UIActions();
    return ['warm', 'main'].map((surfaceId) => createElement(A2UIRenderer, {surfaceId, key: surfaceId}));
  }
  flushSync(() => createRoot(host).render(createElement(A2UIProvider, {}, createElement(Surfaces))));
  return plumbing((messages) => flushSync(() => actions.processMessages(messages)));
};
