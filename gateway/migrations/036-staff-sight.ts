export const staffSight = `
-- Settlement reads a refund's reason. The deposit's timeline still names the ticket to compliance.
update refunds set reason = 'The transfer could not be accepted' where kind = 'rejection' and reason like 'Compliance decided %';

-- The files of earlier runs show what is held or frozen.
alter table report_runs add for_compliance boolean not null default false;
update report_runs set for_compliance = true where dataset in ('payments', 'deposits', 'clients');
`;
