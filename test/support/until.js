/** Resolves once the condition holds, in Node or in a browser. */
export async function until(condition) {
  for (const deadline = Date.now() + 15_000; !(await condition());) {
    if (Date.now() > deadline) throw new Error(`This never held: ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}
