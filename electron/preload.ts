import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { CHANNELS } from '#core/protocol/channels';
import type { Bridge, ShellEvent } from '#core/protocol/shell';

const bridge: Bridge = {
  host: (message) => ipcRenderer.invoke(CHANNELS.host, message),
  shell: (message) => ipcRenderer.invoke(CHANNELS.shell, message),
  onEvent(listener) {
    // The IPC event itself stays on this side: it would hand the page all of ipcRenderer.
    ipcRenderer.on(CHANNELS.event, (_ipcEvent, event: ShellEvent) => listener(event));
  },
  pathOf: (file) => webUtils.getPathForFile(file as File),
};

contextBridge.exposeInMainWorld('arcbench', bridge);
