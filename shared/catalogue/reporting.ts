export const REPORTING_CONTRACTS = [];
