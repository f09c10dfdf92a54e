import type {ComponentHost} from './component.ts';

// Until `Instance` hands out a host of its own.
declare module './instance.ts' {
  interface Instance extends ComponentHost {}
}
