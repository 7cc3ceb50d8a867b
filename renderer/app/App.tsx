import './centre.css';
import { useView } from '../state/view';
import { ScenarioStrip } from './ScenarioStrip';
import { SceneDrop } from './SceneDrop';
import './app.css';
import { type ReactNode, useEffect } from 'react';
import { Panel } from 'react-resizable-panels';
import { Inspector } from '../inspector/Inspector';
import { useEditor } from '../state/editor';
import { stopPlay, useIsPlaying } from '../state/playing';
import { Boundary } from '../ui/Boundary';
import { useScopeId } from '../ui/project-scope';
import { Split, Splitter } from '../ui/Split';
import { Viewport } from '../viewport/Viewport';
import { Banners } from './Banners';
import { AssetBrowser } from './browser/AssetBrowser';
import { Dialogs } from './Dialogs';
import { Dock } from './Dock';
import { DropTarget } from './DropTarget';
import { NoticeBar } from './NoticeBar';
import { TopBar } from './TopBar';
import { Welcome } from './Welcome';

export const App = (): ReactNode => <Window key={useScopeId()} />;

function Window(): ReactNode {
  const project = useEditor((state) => state.project);
  return (
    <div className="app">
      <TopBar />

      <Banners />
      <main>{project.phase === 'open' ? <Workbench /> : <Welcome project={project} />}</main>
      <Dialogs />
      <NoticeBar />
      <DropTarget />
    </div>
  );
}

function Workbench(): ReactNode {
  const wide = window.innerWidth >= 1600;
  return (
    <Split name="columns" orientation="horizontal">
      <Panel
        id="browser"
        defaultSize={wide ? 240 : window.innerWidth >= 1280 ? 196 : 180}
        minSize={150}
        maxSize={480}
        groupResizeBehavior="preserve-pixel-size"
      >
        <AssetBrowser />
      </Panel>
      <Splitter label="Resize the asset browser" />
      <Panel id="middle" minSize={480}>
        <Centre wide={wide} />
      </Panel>
      <Splitter label="Resize the inspector" />
      <Panel
        id="inspector"
        defaultSize={wide ? 370 : window.innerWidth >= 1280 ? 348 : 316}
        minSize={290}
        maxSize={640}
        groupResizeBehavior="preserve-pixel-size"
      >
        <Boundary name="The inspector">
          <Inspector />
        </Boundary>
      </Panel>
    </Split>
  );
}

/** An enlarged dock covers the viewport, which stays as it is underneath. */
function Centre({ wide }: { readonly wide: boolean }): ReactNode {
  const isCovered = useView((view) => view.isDockLarge);
  const isPlaying = useIsPlaying();
  // Asking for a panel of the dock ends Play, which hides it.
  useEffect(() => useView.subscribe((now, before) => (now.tab !== before.tab || now.isDockLarge) && stopPlay()), []);
  return (
    <div className="centre">
      <ScenarioStrip />

      <div className="centre-panels" data-covered={isCovered} data-playing={isPlaying}>
        <Split name="rows" orientation="vertical">
          <Panel id="viewport" minSize={200}>
            <div className="stage" inert={isCovered}>
              <Boundary name="The viewport">
                <Viewport />
              </Boundary>
              <SceneDrop />
            </div>
          </Panel>
          <Splitter label="Resize the timeline and charts" />
          <Panel id="dock" defaultSize={wide ? '32%' : '38%'} minSize={78}>
            <Boundary name="The dock">{!isPlaying && <Dock />}</Boundary>
          </Panel>
        </Split>
      </div>
    </div>
  );
}
