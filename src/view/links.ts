import {checkUrl} from '../protocol/url-policy.ts';
import type {Instance} from './instance.ts';

/** What may be a URL in text. */
const CANDIDATE = /(?:https?|mailto|tel):(?:[^\s<>()]|\([^\s<>()]*\))+/gi;

/**
 * The URL policy for links in a component's text, as its values stand now. Text with typed parts may still hold
 * links that the agent wrote: those are the ones that remain when the typed parts are left out.
 */
export function linkChecker(instance: Instance): (url: string) => string | undefined {
  const {view, scope, definition} = instance;
  const read = (withoutEdits: boolean) => {
    const evaluation = Object.assign(view.evaluation(scope, instance), {withoutEdits});
    const values = Object.values(definition!.properties).map((expression) => evaluation.value(expression));
    return {reads: evaluation.reads, text: values.filter((value) => typeof value === 'string').join(' ')};
  };
  const provenance = view.surface.edits.provenance(read(false).reads);
  const agents = new Set(provenance === 'agent' ? [] : read(true).text.match(CANDIDATE));
  return (url) => {
    try {
      return checkUrl(url, 'link', agents.has(url) ? 'agent' : provenance, view.host);
    } catch (fault) {
      instance.fault(fault);
      return undefined;
    }
  };
}
