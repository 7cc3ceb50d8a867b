import { expose } from 'comlink';
import { runTask } from '#core/analysis/studies';

expose(runTask);
