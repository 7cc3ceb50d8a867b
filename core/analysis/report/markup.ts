/** Text that is HTML already. Anything else that goes into a page is escaped. */
export interface Markup {
  readonly markup: string;
}

type Content = Markup | string | number | false | null | undefined | readonly Content[];

function print(content: Content): string {
  if (content === false || content === null || content === undefined) return '';
  if (typeof content !== 'object') return String(content).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return 'markup' in content ? content.markup : content.map(print).join('');
}

export const html = (parts: TemplateStringsArray, ...contents: readonly Content[]): Markup => ({
  markup: parts.map((part, index) => part + print(contents[index])).join(''),
});
