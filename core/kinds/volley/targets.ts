export { type Target, targetAt, touchFraction } from '../../level/targets';
