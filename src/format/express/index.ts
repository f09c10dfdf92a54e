import type {Edition} from '../../protocol/messages.ts';
import type {Format} from '../format.ts';
import {expressPrompt} from './prompt.ts';
import {ExpressReader} from './reader.ts';

const formatFor = (edition: Edition): Required<Format> => ({
  prompt: (context) => expressPrompt(edition, context.catalogs(edition)),
  read: (context, output) => new ExpressReader(edition, context, output),
});

/** Express for A2UI 1.0. */
export const expressFormat = formatFor('1.0');

/** Express for A2UI v0.9. */
export const express09Format = formatFor('0.9');
