import { type ReactNode, useRef } from 'react';
import { sameData } from '#core/base/json';

type Callback = (...given: unknown[]) => unknown;

const isFunction = (value: unknown): boolean => typeof value === 'function';

function isAlike(a: object, b: object): boolean {
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => {
      const [was, now] = [Reflect.get(a, key), Reflect.get(b, key)];
      return isFunction(was) ? isFunction(now) : sameData(was, now);
    })
  );
}

/**
 * The component renders only when the content of its props changes. New functions among them do not count: it gets ones
 * that call the latest, so it may call them in an event or a frame, and not while it renders.
 */
export function steady<Props extends object>(Component: (props: Props) => ReactNode): (props: Props) => ReactNode {
  return function Steady(props: Props): ReactNode {
    const latest = useRef<object>(props);
    // An effect would make each commit visit every one of these. No render is ever left uncommitted here.
    latest.current = props;
    const shown = useRef<{ readonly props: object; readonly element: ReactNode }>(null);
    if (!shown.current || !isAlike(shown.current.props, props)) {
      const forward =
        (key: string): Callback =>
        (...given) =>
          (Reflect.get(latest.current, key) as Callback | undefined)?.(...given);
      const forwarded = Object.entries(props).map(([key, value]) => [key, isFunction(value) ? forward(key) : value]);
      shown.current = { props, element: <Component {...(Object.fromEntries(forwarded) as Props)} /> };
    }
    return shown.current.element;
  };
}
