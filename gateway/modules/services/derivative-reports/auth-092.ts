import { fileRefusals } from '#shared/files/contract';
import type { FileContent } from '#gateway/platform/files/file';
import { readXml, type XmlElement } from '#gateway/platform/files/xml';

/** Of a whole file or of one record. Whatever the repository did not say is empty. */
export interface Rejection {
  readonly fileId: string;
  readonly recordId: string;
  readonly uti: string;
  readonly portfolio: string;
  readonly action: string;
  readonly reportedAt: string;
  /** A moment, or a day. */
  readonly eventAt: string;
  /** The day on which the repository received what it rejects. */
  readonly receivedOn: string;
  readonly reason: string;
}

const MOST_REASON_CHARACTERS = 1000;
/** A repository may wrap the document in its own envelope. */
const MOST_DEPTH = 5;

const STATUSES: Partial<Record<string, string>> = {
  INCF: 'The file has a wrong name',
  CRPT: 'The file is corrupt',
  NAUT: 'The sender is not authorised',
};

function reasonOf(entry: XmlElement): string {
  const rules = entry
    .all('DtldVldtnRule')
    .map((rule) => [rule.text('Id'), rule.text('Desc')].filter(Boolean).join(': '));
  const reason = [STATUSES[entry.text('Sts')], ...rules].filter(Boolean).join('; ');
  return reason.replace(/[\p{Cc}\s]+/gu, ' ').slice(0, MOST_REASON_CHARACTERS) || 'No reason was given';
}

/** Reads auth.092, of any version that keeps these names. */
export function readAuth092(file: FileContent): Rejection[] {
  const [report] = readXml(file).within('DerivsTradRjctnSttstclRpt', MOST_DEPTH);
  if (!report)
    throw fileRefusals.unreadableFile({
      name: file.name,
      cause: 'it is not an auth.092 report of rejections',
    });
  const receivedOn = report.text('RjctnSttstcs/Rpt/RefDt').slice(0, 10);
  return report
    .all('RjctnSttstcs/Rpt/RjctnSttstcs')
    .flatMap((party) => [
      ...party.all('RptSttstcs/NbOfRptsRjctdPerErr/RptSts'),
      ...party.all('DerivSttstcs/DtldSttstcs/TxsRjctnsRsn'),
    ])
    .filter((entry) => entry.text('Sts') !== 'ACPT')
    .map((entry) => ({
      fileId: entry.text('MsgRptId'),
      recordId: entry.text('TxId/TechRcrdId'),
      uti: entry.text('TxId/UnqIdr/UnqTxIdr') || entry.text('TxId/UnqIdr/Prtry/Id'),
      portfolio: entry.text('TxId/CollPrtflCd/Prtfl/Cd'),
      action: entry.text('TxId/ActnTp'),
      reportedAt: entry.text('TxId/RptgTmStmp'),
      eventAt: entry.text('TxId/DerivEvtTmStmp/DtTm') || entry.text('TxId/DerivEvtTmStmp/Dt'),
      receivedOn,
      reason: reasonOf(entry),
    }));
}
