// Stands in for the dependencies of markdown-it that are over half of its size: its table of every entity, of which we
// need the common ones, and those that our settings never run.
export {decodeEntity as decodeHTMLStrict} from '../../catalog/basic/elements/markdown/entities.ts';
export class LinkifyIt {}
export default {};
