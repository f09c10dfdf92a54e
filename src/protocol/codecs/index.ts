import type {Codec} from '../codec.ts';
import type {Edition, Version} from '../messages.ts';
import {v08Codec} from './v0-8.ts';
import {v09Codec} from './v0-9.ts';
import {v10Codec} from './v1-0.ts';

const codecs = {
  'v0.9': v09Codec('v0.9'),
  'v0.9.1': v09Codec('v0.9.1'),
  '1.0': v10Codec('1.0'),
  'v1.0': v10Codec('v1.0'),
};

export const codecFor = (version: Version): Codec => (version ? codecs[version] : v08Codec);

/** The usual codec of each edition. */
export const editionCodecs: Record<Edition, Codec> = {'0.8': v08Codec, '0.9': codecs['v0.9'], '1.0': codecs['1.0']};
