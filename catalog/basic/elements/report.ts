import {toError} from '../../../src/protocol/errors.ts';
import type {ComponentHost} from '../../../src/view/component.ts';

export function reportThrown(host: Pick<ComponentHost, 'report'>, thrown: unknown): void {
  const {code, message} = toError(thrown);
  host.report(code, message);
}
