import { addProvider } from '../../modules/treasury/index.js';
import type { DemoArea } from '../area.js';

const PROVIDERS = ['Meridian Bank', 'Tasman Markets'];

export const treasuryDemo: DemoArea = {
  async populate(context) {
    for (const name of PROVIDERS) await addProvider(context, name);
  },
};
