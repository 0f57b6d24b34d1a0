import type { Feed, FilterOf } from '#shared/contract/feed';
import type { SheetFormat } from '#shared/files/sheet/sheet';
import { datedTitle } from '#shared/files/sheet/summary';
import { exportFeed, spanOfFilter } from '#shared/reports/export';
import type { Text } from '#shared/text/language';
import { useServices, useTenant } from '#console/platform/hooks/context';
import { defineText, useLanguage } from '#console/platform/text';
import { ExportMenu } from './ExportMenu';

/** By the key of a feed's field. */
const HEADINGS = {
  referenceNo: ['Reference', '参考号'],
  'record.referenceNo': ['Reference', '参考号'],
  creationTime: ['Created', '创建时间'],
  userName: ['Created by', '创建人'],
  status: ['Status', '状态'],
  type: ['Type', '类型'],
  kind: ['Type', '类型'],
  method: ['Method', '方式'],
  currencyCode: ['Currency', '货币'],
  amount: ['Amount', '金额'],
  balance: ['Balance', '余额'],
  fee: ['Fee', '手续费'],
  refunded: ['Refunded', '已退款'],
  sellCurrencyCode: ['Sell currency', '卖出货币'],
  sellAmount: ['Sell amount', '卖出金额'],
  buyCurrencyCode: ['Buy currency', '买入货币'],
  buyAmount: ['Buy amount', '买入金额'],
  exchangeRate: ['Rate', '汇率'],
  rate: ['Rate', '汇率'],
  settlementDate: ['Due', '应结算日'],
  settledOn: ['Settled', '实际结算日'],
  expiresAt: ['Expires', '到期时间'],
  comment: ['Comment', '备注'],
  beneficiaryName: ['Beneficiary', '收款人'],
  beneficiaryBankName: ['Bank', '收款银行'],
  beneficiaryAccountNumber: ['Account', '账号'],
  paymentDate: ['Payment date', '付款日期'],
  reference: ['Your reference', '附言'],
  invoiceNumber: ['Invoice number', '发票号'],
  uetr: ['Tracking number (UETR)', '追踪号（UETR）'],
  name: ['Name', '名称'],
  nickname: ['Nickname', '别名'],
  countryCode: ['Country', '国家或地区'],
  address: ['Address', '地址'],
  city: ['City', '城市'],
  postcode: ['Postcode', '邮编'],
  bankName: ['Bank', '银行'],
  bankCode: ['Bank code', '银行代码'],
  accountNumber: ['Account', '账号'],
  email: ['E-mail', '电子邮箱'],
  natureOfBusiness: ['Nature of business', '业务性质'],
  fileName: ['File', '文件'],
  payments: ['Payments', '付款笔数'],
  paid: ['Paid', '已付笔数'],
  principal: ['Principal', '本金'],
  interest: ['Interest', '利息'],
  penalty: ['Penalty', '罚息'],
  totalOwed: ['Owed', '应还金额'],
  dueDate: ['Due', '到期日'],
} as const satisfies Record<string, Text>;

const useText = defineText('listExport', {
  ...HEADINGS,
  export: ['Export', '导出'],
  as: ['Every matching row, as {{format}}', '全部符合条件的记录（{{format}}）'],
});

type Key = keyof typeof HEADINGS;

interface ListExportProps<F extends Feed> {
  readonly title: string;
  readonly feed: F;
  readonly filter: FilterOf<F>;
  readonly columns: readonly Key[];
  /** For each column of codes, their words in the reader's language. */
  readonly labels?: Partial<Record<Key, Record<string, string>>>;
}

export const labelsOf = <Code extends string>(codes: readonly Code[], labelOf: (code: Code) => string) =>
  Object.fromEntries(codes.map((code) => [code, labelOf(code)]));

/** Downloads a client's whole list, as it is filtered and in the language of the screen. */
export function ListExport<F extends Feed>({ title, feed, filter, columns, labels }: ListExportProps<F>) {
  const [t, language, { api }, { timeZone }] = [useText(), useLanguage(), useServices(), useTenant()];

  function save(format: SheetFormat) {
    const chosen = columns.map((key) => ({ key, header: t(key), labels: labels?.[key] }));
    const body = {
      feed: feed.name,
      filter,
      format,
      title,
      language,
      columns: chosen,
      onlyColumns: true,
      summary: true,
    };
    const name = datedTitle(title, spanOfFilter(filter, timeZone, new Date()), language);
    return api.download(exportFeed, { body }, `${name}.${format}`);
  }

  return (
    <ExportMenu
      label={t('export')}
      choiceOf={(format) => t('as', { format })}
      button={{ variant: 'outlined' }}
      onExport={save}
    />
  );
}
