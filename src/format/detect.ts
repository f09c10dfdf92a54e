import {ANY_OPERATION} from '../protocol/envelope.ts';

/** What only A2UI has, and then what any code or data beside it may have too. */
const MARKS = [
  {
    express: /<a2ui>\s*[\w$/]+ ?[=(]|^[ \t]*(?:(?:surface|deleteSurface)\s*\(|\$\/\S* ?=|root ?= ?[A-Z]\w*\(\s*["[])/m,
    json: RegExp(`(?:${ANY_OPERATION})["”']?\\s*:\\s*\\{`),
  },
  {
    express: /<a2ui[\s>]|^[ \t]*(?:[\p{L}_][\p{L}\d_]*|\$\/\S*)[ \t]*=/imu,
    json: /^[ \t]*(?:\[\s*)?\{\s*(?:["“']|\w+\s*:)|<a2ui-json/im,
  },
];

/** The format of a whole text, by the mark that comes first: either format may quote the other in a string. */
export function detectFormat(text: string): 'json' | 'express' | 'express-0.9' {
  for (const marks of MARKS) {
    const [express, json] = [marks.express, marks.json].map((mark) => mark.exec(text)?.index ?? Infinity);
    if (json < express) break;
    if (express < json) return /surface\s*\([^)]{0,400}\/v0_9/.test(text) ? 'express-0.9' : 'express';
  }
  return 'json';
}
