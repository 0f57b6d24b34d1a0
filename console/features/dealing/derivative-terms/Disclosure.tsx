import { Button, Dialog, DialogActions, DialogContent, DialogTitle, Link, Typography } from '@mui/material';
import { useId, useState } from 'react';
import type { ReplyOf } from '#shared/contract/endpoint';
import { acceptDisclosure, getDerivativeStanding } from '#shared/modules/dealing/derivative-terms/contract';
import { GATED_PRODUCT_NAMES } from '#shared/modules/dealing/derivative-terms/text';
import { say } from '#shared/text/language';
import { useIsLive, useMay } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useFormat } from '#console/platform/hooks/use-format';
import { useAside } from '#console/platform/hooks/use-loaded';
import { useQuery } from '#console/platform/hooks/use-query';
import { useLanguage } from '#console/platform/text';
import { Fact, Facts } from '#console/ui/Facts';
import { CommandFeedback } from '#console/ui/form/Form';
import { useUiText } from '#console/ui/messages';
import { Notice } from '#console/ui/Notice';
import { Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { useDisclosureText } from './messages';

type Standing = ReplyOf<typeof getDerivativeStanding>;
type Disclosure = NonNullable<Standing['disclosure']>;

/** It is a legal text, so the English stands until the tenant gives its own Chinese. */
export function ReadDisclosure({ disclosure, accepts }: { disclosure: Disclosure; accepts?: boolean }) {
  const [t, ui, titleId, isLive] = [useDisclosureText(), useUiText(), useId(), useIsLive()];
  const [isOpen, setOpen] = useState(false);
  const command = useCommand(acceptDisclosure);
  const { id, title, textEn, textZh, documentUrl } = disclosure;
  const text = (useLanguage() === 'zh-CN' && textZh) || textEn;

  async function accept() {
    if (await command.run({ body: { disclosureId: id } }, t('accepted'))) setOpen(false);
  }

  return (
    <>
      <Button variant="outlined" onClick={() => setOpen(true)}>
        {t(accepts ? 'readAndAccept' : 'read')}
      </Button>
      <Dialog
        open={isOpen}
        fullWidth
        onClose={() => setOpen(false)}
        aria-labelledby={titleId}
        slotProps={{ paper: { sx: { m: 2, width: '100%' } } }}
      >
        <DialogTitle id={titleId}>{title}</DialogTitle>
        <DialogContent tabIndex={0}>
          <Typography sx={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere', mb: 2 }}>{text}</Typography>
          {documentUrl && (
            <Link href={documentUrl} target="_blank" rel="noreferrer">
              {t('fullDocument')}
            </Link>
          )}
          <CommandFeedback command={command} />
        </DialogContent>
        <DialogActions sx={{ px: 3, pb: 2 }}>
          <Button color="inherit" onClick={() => setOpen(false)}>
            {ui('close')}
          </Button>
          {accepts && (
            <Button variant="contained" disabled={!isLive} loading={command.pending} onClick={accept}>
              {t('accept')}
            </Button>
          )}
        </DialogActions>
      </Dialog>
    </>
  );
}

function Acceptance({ standing: { disclosure, acceptedAt, mustAccept } }: { standing: Standing }) {
  const [t, format, mayAccept] = [useDisclosureText(), useFormat(), useMay()(acceptDisclosure.access)];
  if (!disclosure) return null;
  const { title, requiredFrom } = disclosure;
  return (
    <Notice
      severity={mustAccept ? 'warning' : 'info'}
      action={<ReadDisclosure disclosure={disclosure} accepts={mayAccept && !acceptedAt} />}
    >
      {acceptedAt
        ? t('acceptedOn', { title, date: format.moment(acceptedAt) })
        : t(mustAccept ? 'needed' : 'neededFrom', { title, date: format.date(requiredFrom) })}{' '}
      {!acceptedAt && !mayAccept && t('askAdmin')}
    </Notice>
  );
}

/** Where a client is about to deal forward. Staff see nothing. */
export function DisclosureNotice() {
  const isClient = useMay()(['CONVERSION.CREATE:create', 'CONVERSION.HISTORY:read', 'HOME:read']);
  const standing = useAside(useQuery(getDerivativeStanding, isClient ? { query: {} } : null));
  return standing && <Acceptance standing={standing} />;
}

function StandingPanel({ standing }: { standing: Standing }) {
  const [t, language] = [useDisclosureText(), useLanguage()];
  const names = standing.products.map((product) => say(GATED_PRODUCT_NAMES[product], language));
  return (
    <Panel title={t('title')}>
      <Acceptance standing={standing} />
      <Facts>
        <Fact label={t('youAre')}>{t(standing.clientClass)}</Fact>
        <Fact label={t('products')}>{new Intl.ListFormat(language).format(names) || t('noProducts')}</Fact>
      </Facts>
    </Panel>
  );
}

export function MyDerivativeStanding() {
  return (
    <WhenLoaded loaded={useQuery(getDerivativeStanding, { query: {} })}>
      {(standing) => <StandingPanel standing={standing} />}
    </WhenLoaded>
  );
}
