export const CASH_CONTRACTS = [];
