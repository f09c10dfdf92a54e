import schema from './catalog.compiled.js';
import './rating.js';
import {answer, report} from './report.js';

const {A2UI} = window;
await A2UI.defineCatalog({schema, elements: {Rating: 'star-rating'}, extends: await A2UI.extrasCatalog});

const element = document.querySelector('a2ui-surface');
element.addEventListener('a2ui-action', ({detail}) => element.push(answer(detail)));
element.push(report);
element.end();
