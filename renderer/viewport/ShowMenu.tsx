import { Check, ChevronDown, ChevronRight, Eye, EyeOff } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { COMMANDS } from '#core/protocol/commands';
import { featureOf } from '../features/features';
import { automaticQuality } from '../scene/look/quality';
import { runCommand, shortcutOf } from '../state/commands';
import { previewOf } from '../state/derived';
import {
  isSwitchedOn,
  OVERLAYS,
  overlaysInUse,
  type Quality,
  switchOverlay,
  useCleanView,
  useDisplay,
} from '../state/display';
import { useEditor } from '../state/editor';
import { useSettings } from '../state/view';
import { showKeys } from '../ui/keys';

const QUALITIES: Readonly<Record<Quality, string>> = { low: 'Low', medium: 'Medium', high: 'High' };

export function ShowMenu(): ReactNode {
  const isClean = useCleanView(({ isOn }) => isOn);
  const Icon = isClean ? EyeOff : Eye;
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="button quiet show-menu" data-clean={isClean}>
        <Icon aria-hidden />
        Show
        <ChevronDown aria-hidden />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="menu switches" side="top" align="end" sideOffset={6} collisionPadding={8}>
          <Switches />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

const Tick = (): ReactNode => (
  <span className="tick">
    <DropdownMenu.ItemIndicator asChild>
      <Check aria-hidden />
    </DropdownMenu.ItemIndicator>
  </span>
);

interface SwitchProps {
  readonly label: string;
  readonly keys?: string;
  readonly isOn: boolean;
  onSwitch(isOn: boolean): void;
}

/** The menu stays open, so that several can be switched while watching the picture. */
const Switch = ({ label, keys, isOn, onSwitch }: SwitchProps): ReactNode => (
  <DropdownMenu.CheckboxItem
    className="menu-item"
    checked={isOn}
    onCheckedChange={onSwitch}
    onSelect={(event) => event.preventDefault()}
  >
    <Tick />
    <span className="grow">{label}</span>
    {keys && <kbd>{keys}</kbd>}
  </DropdownMenu.CheckboxItem>
);

function Switches(): ReactNode {
  const display = useDisplay();
  const isClean = useCleanView(({ isOn }) => isOn);
  const seeThrough = useSettings((settings) => settings.seeThrough);
  const preview = useEditor(previewOf);
  const feature = preview && featureOf(preview);
  const cleanKey = COMMANDS.cleanView.keys.find((key) => !feature?.keys?.[1].some(([taken]) => taken === key));
  return (
    <>
      <Switch
        label={COMMANDS.cleanView.label}
        keys={cleanKey && showKeys(cleanKey)}
        isOn={isClean}
        onSwitch={() => runCommand('cleanView')}
      />
      <DropdownMenu.Separator className="menu-line" />
      {overlaysInUse().map((overlay) => (
        <Switch
          key={overlay}
          label={OVERLAYS[overlay].label}
          isOn={!isClean && isSwitchedOn(display, overlay)}
          onSwitch={(isOn) => switchOverlay(overlay, isOn)}
        />
      ))}
      <DropdownMenu.Separator className="menu-line" />
      {feature?.sights && (
        <Switch
          label="Cut Away What Is in Front"
          isOn={display.cutaway}
          onSwitch={(cutaway) => useDisplay.setState({ cutaway })}
        />
      )}
      <Switch
        label={COMMANDS.seeThrough.label}
        keys={shortcutOf('seeThrough')}
        isOn={seeThrough}
        onSwitch={() => runCommand('seeThrough')}
      />
      <QualityMenu />
    </>
  );
}

function QualityMenu(): ReactNode {
  const quality = useDisplay((display) => display.quality);
  const choices = { automatic: `Automatic (${QUALITIES[automaticQuality()]})`, ...QUALITIES };
  return (
    <DropdownMenu.Sub>
      <DropdownMenu.SubTrigger className="menu-item">
        <span className="tick" />
        <span className="grow">Quality</span>
        <ChevronRight aria-hidden />
      </DropdownMenu.SubTrigger>
      <DropdownMenu.Portal>
        <DropdownMenu.SubContent className="menu switches" collisionPadding={8}>
          <DropdownMenu.RadioGroup
            value={quality}
            onValueChange={(chosen) => useDisplay.setState({ quality: chosen as keyof typeof choices })}
          >
            {Object.entries(choices).map(([value, label]) => (
              <DropdownMenu.RadioItem key={value} value={value} className="menu-item">
                <Tick />
                {label}
              </DropdownMenu.RadioItem>
            ))}
          </DropdownMenu.RadioGroup>
        </DropdownMenu.SubContent>
      </DropdownMenu.Portal>
    </DropdownMenu.Sub>
  );
}
