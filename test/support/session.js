import {Session} from '../../src/core.ts';

/** A session that has been given this input, with the errors that it has reported. */
export function start(input = [], options = {}) {
  const errors = [];
  const session = new Session({onError: (error) => errors.push(error), ...options});
  session.push(input);
  return {session, errors, data: () => session.getData('main'), codes: () => errors.map(({code}) => code)};
}
