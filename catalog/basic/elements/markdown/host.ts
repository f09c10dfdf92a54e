import type {ComponentHost} from '../../../../src/view/component.ts';

/** The part of a component's host that Markdown needs. */
export type MarkdownHost = Pick<ComponentHost, 'markdown' | 'streaming' | 'link' | 'typedRanges' | 'claim' | 'report'>;
