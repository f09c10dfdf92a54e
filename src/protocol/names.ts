/** `TextField` becomes `text-field`, as in tags and parts. */
export const kebabCase = (name: string): string => name.replace(/[a-z\d](?=[A-Z])/g, '$&-').toLowerCase();
