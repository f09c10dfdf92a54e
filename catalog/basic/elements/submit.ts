/** Containers whose buttons belong to their own content, not to a field outside them. */
const FORMS = 'a2ui-basic-card, a2ui-basic-modal, [role=listitem], [role=tabpanel]';

/** Enter in a single-line input presses the nearest primary button, unless there are several to choose from. */
export function submitOnEnter(event: KeyboardEvent): void {
  // Safari ends a composition before the keydown that confirmed it, and marks that key only by its code.
  if (event.key !== 'Enter' || event.repeat || event.isComposing || event.keyCode === 229) return;
  const input = event.target as HTMLElement;
  for (let scope = input.parentElement; scope; scope = scope.parentElement) {
    const buttons = [...scope.querySelectorAll<HTMLElement>('a2ui-basic-button > .primary')].filter((button) => {
      // A button that is itself an item of a list belongs with the other items.
      const form = button.parentElement!.parentElement!.closest(FORMS);
      return !form || form.contains(input);
    });
    if (buttons.length === 1) {
      event.preventDefault();
      buttons[0].click();
    }
    if (buttons.length || scope.matches('dialog, [part~=surface]')) return;
  }
}
