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

export function toJunit(cases: readonly TestCase[]): string {
  const suites = [...new Set(cases.map(({ suite }) => suite))].flatMap((name) => {
    const own = cases.filter(({ suite }) => suite === name);
    return [`  <testsuite name="${escaped(name)}" ${counts(own)}>`, ...own.map(printCase), '  </testsuite>'];
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="Arcbench" ${counts(cases)}>`,
    ...suites,
    '</testsuites>',
    '',
  ].join('\n');
}
