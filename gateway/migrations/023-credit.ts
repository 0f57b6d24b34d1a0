export const credit = `select 1;`;
