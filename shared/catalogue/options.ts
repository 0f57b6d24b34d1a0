export const OPTIONS_CONTRACTS = [];
