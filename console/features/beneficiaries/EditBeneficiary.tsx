import { Box, Button, Typography } from '@mui/material';
import { useEffect } from 'react';
import { useNavigate } from 'react-router-dom';
import {
  beneficiariesFeed,
  checkPayeeAgain,
  removeBeneficiaries,
  updateBeneficiary,
} from '#shared/beneficiaries/contract';
import type { RowOf } from '#shared/contract/feed';
import { usePathTo } from '#console/platform/app-definition';
import { useMay } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { LiveRecord } from '#console/ui/DetailLayout';
import { Form, Submit } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { BeneficiaryFields } from './BeneficiaryFields';
import { useBeneficiaryText } from './messages';
import { PayeeCheckChip, PayeeWarning } from './PayeeCheck';

function Editor({ beneficiary }: { beneficiary: RowOf<typeof beneficiariesFeed> }) {
  const [t, navigate, pathTo, may] = [useBeneficiaryText(), useNavigate(), usePathTo(), useMay()];
  const { id, name, nickname, accountNumber, companyName } = beneficiary;
  const update = useCommand(updateBeneficiary);
  const form = useContractForm(updateBeneficiary.body, {
    ...beneficiary,
    nickname: nickname ?? '',
    accountNumber: '',
    identificationNumber: '',
  });
  const { setError } = form;
  const check = useCommand(checkPayeeAgain);

  // Only the server has the whole account number, so only it can check the bank details against it.
  useEffect(() => {
    for (const field of ['bankCode', 'branchCode', 'accountNumber', 'identificationNumber'] as const) {
      const message = update.problem?.errors[field]?.[0];
      if (message) setError(field, { message });
    }
  }, [update.problem, setError]);

  function leave() {
    return navigate(pathTo('beneficiaries'));
  }

  const actions = (
    <>
      {may(removeBeneficiaries.access) && (
        <ConfirmAction
          tone="danger"
          label={t('remove')}
          title={t('removeTitle', { name })}
          done={t('removed')}
          endpoint={removeBeneficiaries}
          input={() => ({ body: { ids: [id] } })}
        >
          <Typography>{t('removeHint')}</Typography>
        </ConfirmAction>
      )}
      <ScreenButton to="pay" variant="contained" query={{ beneficiary: id, company: beneficiary.companyId }}>
        {t('pay')}
      </ScreenButton>
    </>
  );

  return (
    <Box sx={{ maxWidth: 648 }}>
      <Page
        back
        title={name}
        subtitle={
          <>
            {companyName} <PayeeCheckChip result={beneficiary.payeeCheck} />
          </>
        }
        actions={actions}
      >
        <PayeeWarning beneficiary={beneficiary} />
        {!['match', 'notChecked'].includes(beneficiary.payeeCheck) && (
          <Button loading={check.pending} onClick={() => check.run({ params: { id } })}>
            {t('checkAgain')}
          </Button>
        )}
        <Panel>
          <Form
            form={form}
            onSubmit={(body) =>
              update.run({ params: { id }, body }, t('saved')).then((saved) => saved && leave())
            }
          >
            <BeneficiaryFields
              keptAccount={accountNumber}
              keptIdentification={beneficiary.identificationNumber}
            />
            <Submit command={update}>{t('save')}</Submit>
          </Form>
        </Panel>
      </Page>
    </Box>
  );
}

export function EditBeneficiary() {
  return (
    <LiveRecord feed={beneficiariesFeed}>
      {(beneficiary) => <Editor key={beneficiary.id} beneficiary={beneficiary} />}
    </LiveRecord>
  );
}
