import type {RendererMessage} from '../../protocol/messages.ts';

/** Where plain A2UI comes from. */
export interface Inlet {
  /** Reads until the signal aborts. It is called again to carry on. */
  open(signal: AbortSignal): void;
  /** True once nothing more will come. */
  readonly over?: boolean;
  /** Present on a two-way source. */
  send?(message: RendererMessage, signal: AbortSignal): Promise<void> | void;
}
