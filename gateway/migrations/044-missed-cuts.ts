export const missedCuts = `
alter table options add missed_cut jsonb;
`;
