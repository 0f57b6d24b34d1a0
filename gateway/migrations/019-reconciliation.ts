export const reconciliation = `select 1;`;
