import type { Component, FormCountry, FormStep, Section } from '#shared/modules/compliance/onboarding/form';
import { INDUSTRIES } from './industries.js';
import {
  address,
  ask,
  BIRTH,
  choices,
  country,
  documents,
  EMAIL,
  expectedUse,
  identityDocument,
  matching,
  NAME,
  NAME_PREVIEW,
  OPTIONAL,
  PHONE,
  w,
} from './parts.js';

function registryNumber(key: string, name: string, digits: string, more: Partial<Component> = {}): Component {
  const count = digits.replace(',', ' to ');
  return ask('input', key, w(name, name), {
    ...matching(`^\\d{${digits}}$`, `This has ${count} digits`, `须为 ${digits.replace(',', ' 至 ')} 位数字`),
    ...more,
  });
}

const NUMBERS: Record<FormCountry, Component[]> = {
  AU: [
    registryNumber('businessNumber', 'ABN', '11', { identifier: 'abn' }),
    registryNumber('companyNumber', 'ACN', '9', {
      ...OPTIONAL,
      identifier: 'acn',
      tips: w('For a company', '公司须填写'),
    }),
  ],
  NZ: [
    registryNumber('businessNumber', 'NZBN', '12,13'),
    registryNumber('companyNumber', 'Company number', '7', {
      ...OPTIONAL,
      label: w('Company number', '公司注册号'),
      tips: w('For a company', '公司须填写'),
    }),
  ],
  HK: [
    registryNumber('businessNumber', 'BRN', '8', {
      label: w('Business registration number', '商业登记号码'),
    }),
    registryNumber('companyNumber', 'CRN', '6,8', {
      ...OPTIONAL,
      label: w('Company registration number', '公司注册编号'),
      tips: w('For a company', '公司须填写'),
    }),
  ],
};

const EXTRACTS: Record<FormCountry, readonly [string, string]> = {
  AU: [
    'A recent ASIC extract, or the trust deed or partnership agreement',
    '近期的 ASIC 公司摘录，或信托契约、合伙协议',
  ],
  NZ: [
    'A recent Companies Office extract, or the trust deed or partnership agreement',
    '近期的公司注册处摘录，或信托契约、合伙协议',
  ],
  HK: [
    'The certificate of incorporation, the business registration certificate and the latest annual return',
    '公司注册证明书、商业登记证及最近的周年申报表',
  ],
};

const JOB_TITLES = choices({
  President: ['President', '总裁'],
  'Vice President': ['Vice President', '副总裁'],
  Director: ['Director', '董事'],
  'CFO or controller': ['CFO or controller', '首席财务官或财务总监'],
  COO: ['COO', '首席运营官'],
  CTO: ['CTO', '首席技术官'],
  CMO: ['CMO', '首席营销官'],
  'Marketing manager': ['Marketing manager', '市场经理'],
  'Executive assistant': ['Executive assistant', '行政助理'],
  Other: ['Other', '其他'],
});

function company(countryCode: FormCountry): Section {
  const types = choices({
    'Private company': ['Private company', '私人公司'],
    'Public company': ['Public company', '公众公司'],
    Partnership: ['Partnership', '合伙企业'],
    Trust: ['Trust', '信托'],
    'Sole trader': ['Sole trader', '个体经营'],
  });
  return {
    key: 'company',
    sectionName: w('Registration', '注册信息'),
    schema: [
      ask('input', 'legalName', w('Legal name', '法定名称'), {
        maxLength: 140,
        ...matching('\\p{L}', 'A company name cannot be only digits', '公司名称不能全为数字'),
      }),
      ask('input', 'tradeName', w('Trading name', '商号'), { ...OPTIONAL, maxLength: 140 }),
      ask('select', 'businessType', w('Kind of business', '企业类型'), {
        options: types,
        defaultValue: 'Private company',
      }),
      ...NUMBERS[countryCode],
      ask('date', 'incorporationDate', w('Date of registration', '注册日期'), {
        dates: { fromYears: -200, toYears: 0, weekends: true },
      }),
      ask('threeLevelCascader', 'industry', w('Industry', '所属行业'), { options: INDUSTRIES }),
      ask('input', 'website', w('Website', '网站'), { ...OPTIONAL, maxLength: 200, format: 'website' }),
    ],
  };
}

function owners(countryCode: FormCountry): Section {
  const roles = choices({
    director: ['Director, partner or trustee', '董事、合伙人或受托人'],
    owner: ['Beneficial owner', '受益所有人'],
    controller: ['Otherwise in control', '其他实际控制人'],
  });
  const explanation = w(
    '<p>A <strong>beneficial owner</strong> is a person who owns 25% or more of the business, directly or through other companies.</p>',
    '<p><strong>受益所有人</strong>指直接或通过其他公司持有企业 25% 或以上权益的自然人。</p>',
  );
  return {
    key: 'owners',
    sectionName: w('Directors and beneficial owners', '董事及受益所有人'),
    tips: w(
      'Add every director, and everyone who owns 25% or more.',
      '请添加所有董事及持股 25% 或以上的人员。',
    ),
    multi: { least: 1 },
    namePreviewSetting: NAME_PREVIEW,
    displayFields: ['roles', 'share'],
    shareKey: 'share',
    schema: [
      ...NAME,
      ask('text', 'explanation', w('Beneficial owners', '受益所有人'), {
        ...OPTIONAL,
        extraSetting: { title: w('Beneficial owners', '受益所有人'), html: explanation },
      }),
      ask('checkbox', 'roles', w('Role', '身份'), { options: roles }),
      ask('input', 'share', w('Share owned', '持股比例'), {
        append: '%',
        ...matching(
          '^(100|\\d{1,2}(\\.\\d{1,2})?)$',
          'Enter a share from 0 to 100',
          '请输入 0 至 100 之间的比例',
        ),
      }),
      BIRTH,
      ask('input', 'homeAddress', w('Home address', '住址'), { maxLength: 200, format: 'place' }),
      country('residence', w('Lives in', '居住国家或地区'), countryCode),
      ...identityDocument(countryCode),
    ],
  };
}

export function businessSteps(countryCode: FormCountry): FormStep[] {
  const purposes = choices({
    suppliers: ['Paying suppliers', '支付供应商'],
    salaries: ['Salaries', '发放工资'],
    receiving: ['Being paid from abroad', '收取境外款项'],
    hedging: ['Hedging', '对冲汇率风险'],
    customers: ["Paying on customers' behalf", '代客户付款'],
  });
  const sources = choices({
    revenue: ['Sales', '营业收入'],
    capital: ["Owners' capital", '股东出资'],
    loans: ['Loans', '贷款'],
    customers: ["Customers' money", '客户资金'],
  });
  const contact = [
    ...NAME,
    ask('select', 'jobTitle', w('Job title', '职位'), { options: JOB_TITLES }),
    EMAIL,
    PHONE,
  ];
  return [
    {
      key: 'business',
      stepName: w('Business', '企业信息'),
      type: 'form',
      displayMode: 'nav',
      sections: [
        company(countryCode),
        { key: 'address', sectionName: w('Place of business', '经营地址'), schema: address(countryCode) },
        {
          key: 'use',
          sectionName: w('Expected use', '预期用途'),
          schema: expectedUse(countryCode, purposes, sources),
        },
      ],
    },
    {
      key: 'people',
      stepName: w('People and documents', '人员与文件'),
      type: 'form',
      displayMode: 'flat',
      sections: [
        {
          key: 'contact',
          sectionName: w('Main contact', '主要联系人'),
          tips: w(
            'This person may give us instructions for the business.',
            '此人有权代表企业向我们发出指令。',
          ),
          schema: contact,
        },
        owners(countryCode),
        {
          key: 'documents',
          sectionName: w('Documents', '企业文件'),
          schema: [
            documents('registration', w('Proof of registration', '注册证明'), w(...EXTRACTS[countryCode])),
          ],
        },
      ],
    },
  ];
}
