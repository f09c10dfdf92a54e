const EXPRESS = /<a2ui[\s>]|^[ \t]*(?:(?:surface|deleteSurface)\s*\(|(?:[\p{L}_][\p{L}\d_]*|\$\/\S*)[ \t]*=)/imu;
const JSON_REPLY = /^[ \t]*(?:\[\s*)?\{\s*(?:["“']|\w+\s*:)|<a2ui-json/im;

/** The format of a whole text, by the mark that comes first: either format may quote the other in a string. */
export function detectFormat(text: string): 'json' | 'express' | 'express-0.9' {
  const [express, json] = [EXPRESS, JSON_REPLY].map((mark) => mark.exec(text)?.index ?? Infinity);
  if (express >= json) return 'json';
  return /surface\s*\([^)]{0,400}\/v0_9/.test(text) ? 'express-0.9' : 'express';
}
