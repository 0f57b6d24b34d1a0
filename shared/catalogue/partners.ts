export const PARTNERS_CONTRACTS = [];
