import { createContext, type ReactNode, type RefObject, use, useEffect, useMemo, useRef } from 'react';
import { offerOverlays, useCleanView, useShown } from '../state/display';
import { useView } from '../state/view';
import { useIsDragging } from '../ui/drag';
import { type Tint, tinted } from '../ui/tint';
import { useSameData } from '../ui/use-steady';
import { layOutAgain, type Spot, useAnchor } from './anchors';

/** From the least to the most important. Only a callout moves aside where it is crowded; the others are left out. */
const VARIANTS = ['caption', 'tag', 'callout'] as const;

interface Props {
  readonly spot: Spot;
  readonly tint: Tint;
  readonly variant: (typeof VARIANTS)[number];
  /** From 0 to 1, among labels of one variant. */
  readonly weight?: number;
  readonly below?: boolean;
  /** It moves aside as a callout does. */
  readonly movesAside?: boolean;
  /** It is not the outcome, so it waits for the pointer to come near, or for one of its `fields` to be edited. */
  readonly detail?: boolean;
  /** The keys of the fields that change what it says. */
  readonly fields?: readonly string[];
  /** The other end of what it names, such as a figure's feet. The pointer brings it from anywhere between. */
  readonly from?: Spot;
  /** It goes in the inset, where there is one. */
  readonly inset?: boolean;
  /** Asked on every frame. While this is false, it is hidden. */
  when?(): boolean;
  readonly children: ReactNode;
}

interface Labelling {
  readonly showsOutcome: boolean;
  readonly showsAll: boolean;
  readonly isClean: boolean;
  readonly isDragging: boolean;
}

const LabellingContext = createContext<Labelling | null>(null);

/** Reads the switches once for all the labels within, which are many and render at every step of a drag. */
export function Labelled({ children }: { readonly children: ReactNode }): ReactNode {
  const labelling = useSameData({
    showsOutcome: useShown('labels', false),
    showsAll: useShown('details', false),
    isClean: useCleanView().isOn,
    isDragging: useIsDragging(),
  });
  return <LabellingContext value={labelling}>{children}</LabellingContext>;
}

export function Label({ detail, ...label }: Props): ReactNode {
  useEffect(() => offerOverlays('labels', 'details'), []);
  const { showsOutcome, showsAll, isClean, isDragging } = use(LabellingContext) ?? {};
  const waits = !(showsAll || (showsOutcome && !detail));
  const ref = useRef<HTMLDivElement>(null);
  // In a drag the pointer brings no other label than those that it had brought, such as its handle's.
  // biome-ignore lint/correctness/useExhaustiveDependencies: it is settled as the drag begins
  const canCome = useMemo(() => !isDragging || (waits && ref.current?.style.visibility === 'visible'), [isDragging]);
  if (isClean || (waits && !canCome && !isEditing(label.fields))) return null;
  return <PinnedLabel {...label} ref={ref} waits={waits} />;
}

const isEditing = (fields: Props['fields'], { explained, explainedAs } = useView.getState()): boolean =>
  fields?.some((key) => explained?.path.includes(key) || explainedAs.includes(key)) === true;

function PinnedLabel({
  ref,
  spot,
  tint,
  variant,
  weight = 0,
  below = false,
  movesAside = false,
  waits,
  fields,
  from,
  inset = false,
  when,
  children,
}: Omit<Props, 'detail'> & { readonly waits: boolean; readonly ref: RefObject<HTMLDivElement | null> }): ReactNode {
  // Pointing at a field changes no picture, so nothing is drawn for it.
  const keys = fields?.join();
  useEffect(() => {
    if (keys === undefined) return undefined;
    const mine = keys.split(',');
    return useView.subscribe((now, before) => isEditing(mine, now) !== isEditing(mine, before) && layOutAgain());
  }, [keys]);
  useAnchor(
    {
      role: 'label',
      spot,
      priority: 2 * VARIANTS.indexOf(variant) + weight,
      movesAside: variant === 'callout' || movesAside || waits,
      below,
      onHover: () => waits && !isEditing(fields),
      from,
      prefersInset: inset,
      when,
    },
    ref,
  );
  return (
    <div ref={ref} className={`label ${variant} figures`} style={tinted(tint)}>
      {children}
    </div>
  );
}
