import { expose } from 'comlink';
import { createTaskRunner } from '#core/analysis/parcels';

expose(createTaskRunner());
