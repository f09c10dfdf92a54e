/** The words that the library itself shows or gives to assistive technology. A page can replace any of them. */
export const defaultStrings = {
  loading: 'Loading…',
  retrying: 'Trying again…',
  reconnecting: 'Reconnecting…',
  connectionFailed: 'This content could not be loaded.',
  unavailable: 'This part could not be shown.',
  unknownCatalog: 'This content needs the catalog {id}. Define it, or add its id to the catalog-id attribute.',
  actionFailed: 'That could not be sent. Please try again.',
};

export type Strings = typeof defaultStrings;
