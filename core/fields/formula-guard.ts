/** A spreadsheet runs a cell that starts like this. */
export const isFormula = (text: string): boolean => /^'*[=+\-@\t\r]/.test(text);

/** An apostrophe keeps it text. */
export const disarm = (text: string): string => (isFormula(text) ? `'${text}` : text);
export const rearm = (text: string): string => (text.startsWith("'") && isFormula(text) ? text.slice(1) : text);
