/** A spreadsheet runs a cell that starts like this. */
export const isFormula = (text: string): boolean => /^'*[=+\-@\t\r]/.test(text);

/** An apostrophe keeps it text. */
export const disarm = (text: string): string => (isFormula(text) ? `'${text}` : text);
export const rearm = (text: string): string => (text.startsWith("'") && isFormula(text) ? text.slice(1) : text);

/** As `isFormula`, for text that must stay as it is: a lone dash, a plain number and guarded text are all harmless. */
export const runsAsFormula = (text: string): boolean =>
  isFormula(text) && !/^('|[-+]+$|[-+](\d+\.?\d*|\.\d+)(e[-+]?\d+)?[f%]?\s*$)/i.test(text);
