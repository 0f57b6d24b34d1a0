import { Alert, Box, Checkbox, FormControlLabel, Stack, Typography } from '@mui/material';
import { useState, type ReactNode } from 'react';
import type { ReplyOf } from '#shared/contract/endpoint';
import { closeMonth, nameOfMonth, type Finding, type getMonthEnd } from '#shared/reports/month-end';
import { useMay } from '#console/platform/hooks/context';
import { showMoney } from '#console/platform/hooks/use-format';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { Figure, Figures } from '#console/ui/Figures';
import { Panel } from '#console/ui/Page';
import { useUrlValues } from '#console/ui/PeriodPicker';
import { ScreenButton } from '#console/ui/ScreenLink';

const PLACES: Record<Finding['link']['to'], string> = {
  monthEnd: 'That month',
  profit: 'Profit so far',
  operations: 'Ledger check',
  closingMarket: 'Closing market',
  manualJournal: 'Journal',
  cashTransfer: 'Movement',
  statementImport: 'Statements',
  match: 'Reconciliation',
  suspense: 'Suspense',
  clientMoneyDays: 'Client money',
  breach: 'Breach',
  conversion: 'Deal',
  cover: 'Cover',
  option: 'Option',
};

const LIST = { m: 0, p: 0, listStyle: 'none', '& > li + li': { borderTop: 1, borderColor: 'divider' } };

function Item({ link, month, children }: { link: Finding['link']; month: string; children: ReactNode }) {
  const other = link.query?.month;
  return (
    <Stack
      component="li"
      direction="row"
      sx={{
        alignItems: 'center',
        justifyContent: 'space-between',
        gap: 2,
        minHeight: 38,
        '& > a': { flexShrink: 0 },
      }}
    >
      {children}
      {other !== month && (
        <ScreenButton variant="text" {...link}>
          {other ? nameOfMonth(other) : PLACES[link.to]}
        </ScreenButton>
      )}
    </Stack>
  );
}

export function Review({ review }: { review: ReplyOf<typeof getMonthEnd> }) {
  const { month, blocks, warnings } = review;
  const [acknowledged, setAcknowledged] = useState<string[]>([]);
  const [[, set], mayClose] = [useUrlValues(), useMay()(closeMonth.access)];
  const [name, profit] = [nameOfMonth(month), showMoney(review.profit, review.currencyCode)];
  const left = warnings.filter(({ key }) => !acknowledged.includes(key)).length;
  const toggle = (key: string, isOn: boolean) =>
    setAcknowledged([...acknowledged.filter((each) => each !== key), ...(isOn ? [key] : [])]);

  const close = mayClose && blocks.length === 0 && (
    <ConfirmAction
      label="Close the month"
      title={`Close ${name}?`}
      done={`${name} is closed`}
      tone="main"
      ready={left === 0}
      reason={warnings.length > 0 ? 'required' : 'optional'}
      reasonLabel="Note for the auditor"
      reasonLength={1000}
      endpoint={closeMonth}
      input={(note) => ({ body: { month, acknowledged, note, profit: review.profit } })}
      onDone={() => set({ month })}
    >
      <Facts>
        <Fact label="Profit" strong>
          {profit}
        </Fact>
        <Fact label="Warnings acknowledged">{`${warnings.length - left} of ${warnings.length}`}</Fact>
      </Facts>
      {left > 0 && <Alert severity="warning">Clear or tick each warning first.</Alert>}
      <Typography>Its days, and every earlier day, are closed. Nobody can reopen them.</Typography>
    </ConfirmAction>
  );
  return (
    <>
      <Figures>
        <Figure label="Month">{name}</Figure>
        <Figure label="Profit">{profit}</Figure>
        <Figure label="Blocks">{blocks.length}</Figure>
        <Figure label="Warnings">{warnings.length}</Figure>
      </Figures>
      <Panel title={blocks.length > 0 ? 'What blocks the close' : 'Nothing blocks the close'} action={close}>
        <Box component="ul" sx={LIST}>
          {blocks.map(({ text, link }) => (
            <Item key={text} link={link} month={month}>
              <Typography>{text}</Typography>
            </Item>
          ))}
        </Box>
      </Panel>
      {warnings.length > 0 && (
        <Panel title="Warnings">
          <Typography variant="body2" color="textSecondary">
            Clear each one, or tick it to close in spite of it. The pack records those that are left.
          </Typography>
          <Box component="ul" sx={LIST}>
            {warnings.map(({ key, text, link }) => (
              <Item key={key} link={link} month={month}>
                {mayClose ? (
                  <FormControlLabel
                    label={text}
                    control={
                      <Checkbox
                        size="small"
                        checked={acknowledged.includes(key)}
                        onChange={(_, isOn) => toggle(key, isOn)}
                      />
                    }
                  />
                ) : (
                  <Typography>{text}</Typography>
                )}
              </Item>
            ))}
          </Box>
        </Panel>
      )}
    </>
  );
}
