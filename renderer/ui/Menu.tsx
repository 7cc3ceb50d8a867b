import { Check, type LucideIcon } from 'lucide-react';
import { ContextMenu, DropdownMenu } from 'radix-ui';
import { type ReactNode, useRef } from 'react';

export interface MenuItem {
  readonly label: string;
  readonly icon?: LucideIcon;
  readonly hint?: string;
  readonly disabled?: boolean;
  /** It is a switch. Its menu stays open, so that several can be set. */
  readonly isOn?: boolean;
  run(): void;
}

interface Props {
  /** Asked for when the menu opens. */
  items(): readonly MenuItem[];
  /** A click on the child opens it, or else a right-click. */
  readonly on?: 'click' | 'right-click';
  readonly children: ReactNode;
}

/** An item runs once its menu has let go of the focus, so that it can move the focus itself. */
export function useChosenItem(): { choose(item: MenuItem): void; runChosen(): void } {
  const chosen = useRef<MenuItem>(null);
  return {
    choose(item) {
      chosen.current = item;
    },
    runChosen() {
      if (chosen.current) queueMicrotask(chosen.current.run);
      chosen.current = null;
    },
  };
}

export function Menu({ items, on = 'click', children }: Props): ReactNode {
  const Parts = on === 'click' ? DropdownMenu : ContextMenu;
  const { choose, runChosen } = useChosenItem();
  return (
    <Parts.Root modal={false}>
      <Parts.Trigger asChild>{children}</Parts.Trigger>
      <Parts.Portal>
        <Parts.Content
          className="menu"
          collisionPadding={8}
          onCloseAutoFocus={runChosen}
          {...(on === 'click' && { align: 'start', sideOffset: 4 })}
        >
          <Items items={items} Parts={Parts} choose={choose} />
        </Parts.Content>
      </Parts.Portal>
    </Parts.Root>
  );
}

type MenuParts = Pick<typeof DropdownMenu, 'Item' | 'CheckboxItem'>;

function Items({
  items,
  Parts,
  choose,
}: Pick<Props, 'items'> & { Parts: MenuParts; choose(item: MenuItem): void }): ReactNode {
  return items().map((item) => {
    const key = `${item.label} ${item.hint}`;
    return item.isOn === undefined ? (
      <Parts.Item key={key} className="menu-item" disabled={item.disabled} onSelect={() => choose(item)}>
        <ItemFace item={item} />
      </Parts.Item>
    ) : (
      <MenuSwitch key={key} Parts={Parts} {...item} />
    );
  });
}

export const MenuSwitch = ({ Parts = DropdownMenu, ...item }: MenuItem & { readonly Parts?: MenuParts }): ReactNode => (
  <Parts.CheckboxItem
    className="menu-item"
    checked={item.isOn}
    onCheckedChange={item.run}
    onSelect={(event) => event.preventDefault()}
  >
    <Tick isOn={item.isOn} />
    <ItemFace item={item} />
  </Parts.CheckboxItem>
);

export const Tick = ({ isOn }: Pick<MenuItem, 'isOn'>): ReactNode => (
  <Check aria-hidden className="tick" visibility={isOn ? undefined : 'hidden'} />
);

export function ItemFace({ item }: { readonly item: MenuItem }): ReactNode {
  return (
    <>
      {item.icon && <item.icon aria-hidden className="soft" />}
      <span className="grow clip">{item.label}</span>
      {item.hint && <kbd>{item.hint}</kbd>}
    </>
  );
}
