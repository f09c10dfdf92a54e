// Stands in for the dependencies of markdown-it that our settings never run, which are over half of its size.
export const decodeHTMLStrict = (text) => text;
export class LinkifyIt {}
export default {};
