import * as clients from '../clients/contract.js';
import * as identity from '../identity/contract.js';
import * as notifications from '../notifications/contract.js';
import * as tenants from '../tenants/contract.js';

export const PEOPLE_CONTRACTS = [clients, identity, notifications, tenants];
