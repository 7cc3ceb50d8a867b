import { ChevronDown, ChevronRight, Eye, EyeOff } from 'lucide-react';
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
import { MenuSwitch, Tick } from '../ui/Menu';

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

function Switches(): ReactNode {
  const display = useDisplay();
  const isClean = useCleanView(({ isOn }) => isOn);
  const seeThrough = useSettings((settings) => settings.seeThrough);
  const preview = useEditor(previewOf);
  const feature = preview && featureOf(preview);
  const cleanKey = COMMANDS.cleanView.keys.find((key) => !feature?.keys?.[1].some(([taken]) => taken === key));
  return (
    <>
      <MenuSwitch
        label={COMMANDS.cleanView.label}
        hint={cleanKey && showKeys(cleanKey)}
        isOn={isClean}
        run={() => runCommand('cleanView')}
      />
      <DropdownMenu.Separator className="menu-line" />
      {overlaysInUse().map((overlay) => {
        const isOn = !isClean && isSwitchedOn(display, overlay);
        return (
          <MenuSwitch
            key={overlay}
            label={OVERLAYS[overlay].label}
            isOn={isOn}
            run={() => switchOverlay(overlay, !isOn)}
          />
        );
      })}
      <DropdownMenu.Separator className="menu-line" />
      {feature?.sights && (
        <MenuSwitch
          label="Cut Away What Is in Front"
          isOn={display.cutaway}
          run={() => useDisplay.setState({ cutaway: !display.cutaway })}
        />
      )}
      <MenuSwitch
        label={COMMANDS.seeThrough.label}
        hint={shortcutOf('seeThrough')}
        isOn={seeThrough}
        run={() => runCommand('seeThrough')}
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
        <Tick />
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
                <Tick isOn={value === quality} />
                {label}
              </DropdownMenu.RadioItem>
            ))}
          </DropdownMenu.RadioGroup>
        </DropdownMenu.SubContent>
      </DropdownMenu.Portal>
    </DropdownMenu.Sub>
  );
}
