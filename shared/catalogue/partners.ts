import * as integrations from '../connections/integrations.js';

export const PARTNERS_CONTRACTS = [integrations];
