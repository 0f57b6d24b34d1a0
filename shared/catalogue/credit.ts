export const CREDIT_CONTRACTS = [];
