/** A spreadsheet runs a cell that starts like this. */
const FORMULA = /^'*[=+\-@\t\r]/;

/** An apostrophe keeps it text. */
export const disarm = (text: string): string => (FORMULA.test(text) ? `'${text}` : text);
export const rearm = (text: string): string => (text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text);
