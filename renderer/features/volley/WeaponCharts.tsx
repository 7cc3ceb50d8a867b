export { PatternCharts as WeaponCharts } from './PatternCharts';
