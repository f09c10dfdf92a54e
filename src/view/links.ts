import {checkUrl} from '../protocol/url-policy.ts';
import type {ComponentHost} from './component.ts';
import type {RenderedComponent} from './rendered.ts';

/** What may be a URL in text. */
const CANDIDATE = /(?:https?|mailto|tel):(?:[^\s<>()]|\([^\s<>()]*\))+/gi;

/**
 * The URL policy for links in a component's text, as its values stand now. Text with typed parts may still hold
 * links that the agent wrote: those are the ones that remain when the typed parts are left out.
 */
export function linkChecker(component: RenderedComponent): ComponentHost['link'] {
  const {view, scope, definition} = component;
  const read = (withoutEdits: boolean) => {
    const evaluation = Object.assign(view.evaluation(scope, component), {withoutEdits});
    const values = Object.values(definition?.properties ?? {}).map((expression) => evaluation.value(expression));
    view.spent(evaluation);
    return {typed: evaluation.isTyped(), text: values.filter((value) => typeof value === 'string').join(' ')};
  };
  const {typed} = read(false);
  const agents = new Set(typed ? read(true).text.match(CANDIDATE) : []);
  return (url, byLabel) => {
    try {
      return checkUrl(url, 'link', typed && (byLabel || !agents.has(url)), view.host);
    } catch (fault) {
      component.fault(fault);
      return undefined;
    }
  };
}
