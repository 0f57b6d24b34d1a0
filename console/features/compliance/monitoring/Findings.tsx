import { Stack, Typography } from '@mui/material';
import { markFinding, type Firing, type Hit } from '#shared/modules/compliance/monitoring/contract';
import { LIST_NAMES } from '#shared/modules/compliance/screening/match';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { Panel } from '#console/ui/Page';
import { ScreenLink } from '#console/ui/ScreenLink';
import { StatusChip } from '#console/ui/StatusChip';
import type { Alert } from './alert';
import { HitEvidence } from './HitEvidence';

function Mark({ alert, finding, noun }: { alert: Alert; finding: Hit | Firing; noun: string }) {
  const { key, passedWith } = finding;
  const action = passedWith === null ? 'pass' : 'reopen';
  const label = `${action === 'pass' ? 'Pass' : 'Reopen'} this ${noun}`;
  return (
    <Stack direction="row" spacing={1} sx={{ alignItems: 'center' }}>
      {passedWith !== null && <StatusChip label="Passed" tone="good" />}
      {alert.allowedActions.includes(`${action}Finding`) &&
        !('party' in finding && finding.stop?.isCertain) && (
          <ConfirmAction
            label={label}
            title={`${label}?`}
            done="Recorded"
            reason="required"
            reasonLabel="Comment"
            endpoint={markFinding}
            input={(comment) => targetOf(alert, { key, action, comment })}
          >
            <Typography>
              {action === 'pass'
                ? 'The ticket stays open until you decide it as a whole.'
                : `It was passed with: ${passedWith}`}
            </Typography>
          </ConfirmAction>
        )}
    </Stack>
  );
}

/** Each reason for the ticket, with the values behind it. */
export function Findings({ alert }: { alert: Alert }) {
  return (
    <>
      {alert.hits.map((hit) => (
        <Panel
          key={hit.key}
          title={
            hit.stop
              ? 'Stopped account'
              : `Possible match in ${LIST_NAMES[hit.source].replace(/^Our|^Pol/, (start) => start.toLowerCase())}, version ${hit.listVersion}`
          }
          action={<Mark alert={alert} finding={hit} noun="match" />}
        >
          <HitEvidence hit={hit} />
        </Panel>
      ))}
      {alert.firings.map((firing) => (
        <Panel
          key={firing.key}
          title={firing.ruleName}
          action={<Mark alert={alert} finding={firing} noun="rule" />}
        >
          <Facts>
            {firing.inputs.map(({ label, value }) => (
              <Fact key={label} label={label}>
                {value}
              </Fact>
            ))}
            <Fact label="Rule">
              <ScreenLink to="rule" id={firing.ruleId}>
                Version {firing.ruleVersion}
              </ScreenLink>
            </Fact>
          </Facts>
        </Panel>
      ))}
    </>
  );
}
