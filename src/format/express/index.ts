import type {Edition} from '../../protocol/messages.js';
import type {Format} from '../format.js';
import {expressPrompt} from './prompt.js';
import {ExpressReader} from './reader.js';

const formatFor = (edition: Edition): Required<Format> => ({
  prompt: (context) => expressPrompt(edition, context.catalogs(edition)),
  read: (context, output) => new ExpressReader(edition, context, output),
});

/** Express for A2UI 1.0. */
export const expressFormat = formatFor('1.0');

/** Express for A2UI v0.9. */
export const express09Format = formatFor('0.9');
