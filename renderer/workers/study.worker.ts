import { expose } from 'comlink';
import { createTaskRunner } from '#core/analysis/chunks';

expose(createTaskRunner());
