export const cash = `select 1;`;
