/** Takes the cursor out of a field, which commits whatever was being typed there. */
export function leaveField(): void {
  if (document.activeElement instanceof HTMLInputElement || isTextBox(document.activeElement))
    document.activeElement.blur();
}

export const isTextBox = (element: EventTarget | null): element is HTMLInputElement | HTMLTextAreaElement =>
  element instanceof HTMLTextAreaElement ||
  (element instanceof HTMLInputElement && element.type !== 'checkbox' && element.type !== 'radio');

/** A text box whose text is not yet a value. Undo there means the typing, and not the history. */
export const isTyping = (element: EventTarget | null): boolean =>
  isTextBox(element) && element.dataset.settled !== 'true';

/** On a blur. Going to another window leaves the cursor where it is, and the text may be half typed. */
export const keepsCursor = (box: Element): boolean => document.activeElement === box;
