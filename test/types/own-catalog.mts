// The test writes `shop.mts` from a catalog that extends the basic one.
import type {AgentMessage, Component} from './shop.mjs';

export const components: Component<'v0.9'>[] = [
  {id: 'a', component: 'Badge', label: {call: 'stock', args: {sku: {path: '/sku'}}}, tone: 'calm'},
  {id: 'a', component: 'Text', text: {call: 'stock'}},
  {id: 'a', component: 'Tree', top: {name: 'a', nodes: [{name: 'b', nodes: [{name: 'c'}]}]}},
  // @ts-expect-error There is no such tone.
  {id: 'a', component: 'Badge', label: 'New', tone: 'red'},
  // @ts-expect-error Each node needs a name.
  {id: 'a', component: 'Tree', top: {name: 'a', nodes: [{name: 'b', nodes: [{}]}]}},
];

export const message: AgentMessage = {version: 'v0.9', updateComponents: {surfaceId: 'main', components}};
