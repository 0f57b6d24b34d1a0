export const connections = `select 1;`;
