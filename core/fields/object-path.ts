/** Takes the path out of `/Script/Engine.Texture2D'/Game/T.T'`. */
export const barePath = (text: string): string => /^[\w./]*'"?(.*?)"?'$/s.exec(text.trim())?.[1] ?? text.trim();

/** `/Game/P/BP_X`, however its asset or class is written. */
export const packageOf = (text: string): string => barePath(text).split('.')[0] ?? '';

/** `/Game/P/BP_X.BP_X_C` for a Blueprint, however it is written. A native class and a bare name get no suffix. */
export function classPathOf(text: string): string {
  const path = barePath(text);
  if (!path.startsWith('/') || path.startsWith('/Script/')) return path;
  const asset = packageOf(path).replace(/.*\//, '');
  const [, object = asset] = path.split('.');
  return `${packageOf(path)}.${object}${object !== asset && object.endsWith('_C') ? '' : '_C'}`;
}
