import * as rateSources from '../modules/market/rate-sources/contract.js';

export const CONNECTIONS_CONTRACTS = [rateSources];
