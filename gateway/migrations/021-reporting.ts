export const reporting = `select 1;`;
