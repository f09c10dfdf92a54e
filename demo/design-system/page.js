import './mapping.js';
import {answer, order} from './order.js';

const controls = ['button', 'checkbox', 'dialog', 'input', 'slider', 'tab-group', 'textarea'];
await Promise.all(controls.map((name) => import(`/webawesome/components/${name}/${name}.js`)));

const dark = matchMedia('(prefers-color-scheme: dark)');
const followScheme = () => document.documentElement.classList.toggle('wa-dark', dark.matches);
dark.addEventListener('change', followScheme);
followScheme();

const element = document.querySelector('a2ui-surface');
element.addEventListener('a2ui-action', ({detail}) => element.push(answer(detail)));
element.push(order);
element.end();
