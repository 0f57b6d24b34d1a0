import { Box, Stack, Typography } from '@mui/material';
import {
  editWhitelistedPayer,
  removeWhitelistedPayer,
  whitelistFeed,
  whitelistPayer,
} from '#shared/modules/transfers/bank-accounts/contract';
import { useMay } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { Panel } from '#console/ui/Page';
import { useAside } from '#console/platform/hooks/use-loaded';

const FIELDS = (
  <>
    <TextInput name="accountName" label="Payer's name" />
    <TextInput name="bankCode" label="Bank code or BIC" />
    <TextInput name="accountNumber" label="Account number or IBAN" />
    <TextInput name="note" label="Why it pays this client" />
  </>
);

export function Whitelist({ companyId }: { companyId: string }) {
  const may = useMay();
  const payers = useAside(useRows(whitelistFeed, may(whitelistFeed.access) ? { companyId } : null));
  if (!payers) return null;
  const mayEdit = may(whitelistPayer.access);
  const add = (
    <FormAction
      label="Add a payer"
      title="Whitelist a payer"
      done="Added"
      schema={whitelistPayer.body}
      defaults={{ companyId, accountName: '', bankCode: '', accountNumber: '' }}
      endpoint={whitelistPayer}
      input={(body) => ({ body })}
    >
      {FIELDS}
    </FormAction>
  );
  return (
    <Panel title="Whitelisted payers" action={mayEdit && add}>
      {payers.length === 0 && (
        <Typography color="textSecondary">None. Money from anyone but the client raises an alert.</Typography>
      )}
      {payers.map((payer) => (
        <Stack
          key={payer.id}
          direction="row"
          sx={{ alignItems: 'center', gap: 1, py: 0.75, borderTop: 1, borderColor: 'divider' }}
        >
          <Box sx={{ flex: 1, minWidth: 0, overflowWrap: 'anywhere' }}>
            <Typography>{payer.accountName}</Typography>
            <Typography variant="body2" color="textSecondary">
              {[`${payer.bankCode} ${payer.accountNumber}`, payer.note, `added by ${payer.addedBy}`]
                .filter(Boolean)
                .join(' · ')}
            </Typography>
          </Box>
          {mayEdit && (
            <>
              <FormAction
                label="Edit"
                title="Edit the payer"
                done="Saved"
                schema={editWhitelistedPayer.body}
                defaults={payer}
                endpoint={editWhitelistedPayer}
                input={(body) => targetOf(payer, body)}
              >
                {FIELDS}
              </FormAction>
              <ConfirmAction
                tone="danger"
                label="Remove"
                title={`Remove ${payer.accountName}?`}
                done="Removed"
                endpoint={removeWhitelistedPayer}
                input={() => ({ params: { id: payer.id } })}
              >
                <Typography>Its next transfer will raise an alert.</Typography>
              </ConfirmAction>
            </>
          )}
        </Stack>
      ))}
    </Panel>
  );
}
