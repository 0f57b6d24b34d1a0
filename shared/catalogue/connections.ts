import * as rateSources from '../rate-sources/contract.js';

export const CONNECTIONS_CONTRACTS = [rateSources];
