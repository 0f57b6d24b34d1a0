export const options = `select 1;`;
