/** `crypto.randomUUID` is missing on plain HTTP, and some servers accept no other form of id. */
export function uuid(): string {
  const random = crypto.getRandomValues(new Uint8Array(36));
  return 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, (_, index) => (random[index] % 16).toString(16));
}
