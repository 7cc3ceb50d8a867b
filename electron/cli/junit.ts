import type { Output } from '../host/output-file';
import type { TestCase } from '../library/check';

/** XML cannot hold a control character, half of a surrogate pair, U+FFFE or U+FFFF, even as a reference. */
const escaped = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ').replace(/[<>&"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

const counts = (cases: readonly TestCase[]): string =>
  `tests="${cases.length}" failures="${cases.filter(({ failure }) => failure).length}" errors="${cases.filter(({ error }) => error).length}"`;

function printCase({ suite, name, failure, error }: TestCase): string {
  const fault = error
    ? `<error message="${escaped(error)}"/>`
    : failure
      ? `<failure message="${escaped(failure)}"/>`
      : '';
  return `    <testcase classname="${escaped(suite)}" name="${escaped(name)}">${fault}</testcase>`;
}

const START = '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="Arcbench"';

export const JUNIT: Output = { name: 'JUnit file of Arcbench’s', isEarlier: (text) => text.startsWith(START) };

export function toJunit(cases: readonly TestCase[]): string {
  const suites = [...new Set(cases.map(({ suite }) => suite))].flatMap((name) => {
    const own = cases.filter(({ suite }) => suite === name);
    return [`  <testsuite name="${escaped(name)}" ${counts(own)}>`, ...own.map(printCase), '  </testsuite>'];
  });
  return [`${START} ${counts(cases)}>`, ...suites, '</testsuites>', ''].join('\n');
}
