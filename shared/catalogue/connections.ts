export const CONNECTIONS_CONTRACTS = [];
