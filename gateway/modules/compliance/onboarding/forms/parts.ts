// The questions that the business and personal forms share.
import type {
  Choice,
  Component,
  FormCountry,
  FormStep,
  Section,
  Words,
} from '#shared/modules/compliance/onboarding/form';

export const w = (english: string, chinese: string): Words => ({ 'en-AU': english, 'zh-CN': chinese });

export function choices(labels: Record<string, readonly [string, string]>): Choice[] {
  return Object.entries(labels).map(([value, [english, chinese]]) => ({ value, label: w(english, chinese) }));
}

export function branch(value: string, label: Words, children: Choice[]): Choice {
  return { value, label, children };
}

/** A required question, unless `more` says otherwise. */
export function ask(
  type: Component['type'],
  key: string,
  label: Words,
  more: Partial<Component> = {},
): Component {
  return { type, key, label, required: true, ...more };
}

export const OPTIONAL = { required: false };
export const matching = (pattern: string, english: string, chinese: string) => ({
  regList: [{ pattern, message: w(english, chinese) }],
});

const A_NAME = {
  maxLength: 60,
  ...matching('^\\D+$', 'A personal name cannot contain digits', '个人姓名不能包含数字'),
};

export const NAME = [
  ask('input', 'givenNames', w('Given names', '名'), A_NAME),
  ask('input', 'familyName', w('Family name', '姓'), A_NAME),
];
export const NAME_PREVIEW = { keys: ['givenNames', 'familyName'], separator: ' ' };

export const BIRTH = ask('date', 'dateOfBirth', w('Date of birth', '出生日期'), {
  dates: { fromYears: -120, toYears: -18, weekends: true },
  tips: w('18 or older', '须年满 18 周岁'),
});
export const EMAIL = ask('input', 'email', w('E-mail', '电子邮箱'), {
  maxLength: 200,
  ...matching(
    "^[\\w'+-]+(\\.[\\w'+-]+)*@([a-zA-Z\\d][a-zA-Z\\d-]*\\.)+[a-zA-Z]{2,}$",
    'Enter a valid e-mail address',
    '请输入有效的邮箱地址',
  ),
});
export const PHONE = ask('phoneNumber', 'phone', w('Phone', '电话'));

export const country = (key: string, label: Words, defaultValue: string) =>
  ask('select', key, label, { optionsFrom: 'countries', defaultValue });

export function documents(key: string, label: Words, tips: Words, more: Partial<Component> = {}): Component {
  return ask('upload', key, label, {
    tips,
    buttonText: w('Choose files', '选择文件'),
    accept: ['pdf', 'png', 'jpg'],
    fileSize: 9,
    sizeUnit: 'MB',
    fileLimit: 5,
    ...more,
  });
}

const REGIONS: Record<FormCountry, { label: Words; options: Choice[] }> = {
  AU: {
    label: w('State or territory', '州或领地'),
    options: choices({
      ACT: ['Australian Capital Territory', '首都领地'],
      NSW: ['New South Wales', '新南威尔士州'],
      NT: ['Northern Territory', '北领地'],
      QLD: ['Queensland', '昆士兰州'],
      SA: ['South Australia', '南澳大利亚州'],
      TAS: ['Tasmania', '塔斯马尼亚州'],
      VIC: ['Victoria', '维多利亚州'],
      WA: ['Western Australia', '西澳大利亚州'],
    }),
  },
  NZ: {
    label: w('Island', '所在岛屿'),
    options: choices({
      'North Island': ['North Island', '北岛'],
      'South Island': ['South Island', '南岛'],
      'Other islands': ['Other islands', '其他岛屿'],
    }),
  },
  HK: {
    label: w('Area', '区域'),
    options: choices({
      'Hong Kong Island': ['Hong Kong Island', '香港岛'],
      Kowloon: ['Kowloon', '九龙'],
      'New Territories': ['New Territories', '新界'],
    }),
  },
};

/** Hong Kong has no postcodes. */
export function address(countryCode: FormCountry): Component[] {
  const { label, options } = REGIONS[countryCode];
  const postcode = ask(
    'input',
    'postcode',
    w('Postcode', '邮编'),
    matching('^\\d{4}$', 'A postcode has 4 digits', '邮编须为 4 位数字'),
  );
  return [
    ask('input', 'street', w('Street address', '街道地址'), {
      maxLength: 120,
      format: 'place',
      placeholder: w('Not a post office box', '不能填写邮政信箱'),
      ...matching('^.{4,}$', 'Use at least 4 characters', '至少 4 个字符'),
    }),
    ask('input', 'city', countryCode === 'HK' ? w('District', '地区') : w('Suburb or city', '城区或城市'), {
      maxLength: 35,
    }),
    ask('select', 'state', label, { options }),
    ...(countryCode === 'HK' ? [] : [postcode]),
  ];
}

export function identityDocument(countryCode: FormCountry): Component[] {
  const local =
    countryCode === 'HK'
      ? choices({ nationalId: ['Hong Kong identity card', '香港身份证'] })
      : choices({ driverLicence: ['Driver licence', '驾驶执照'] });
  return [
    ask('radio', 'idType', w('Identity document', '身份证件'), {
      options: [...choices({ passport: ['Passport', '护照'] }), ...local],
    }),
    ask(
      'input',
      'idNumber',
      w('Document number', '证件号码'),
      matching('^[A-Za-z\\d() -]{4,30}$', 'Enter 4 to 30 letters and digits', '请输入 4 至 30 位字母或数字'),
    ),
    country('idCountry', w('Issued by', '签发国家或地区'), countryCode),
    ask('date', 'idExpiry', w('Expiry date', '有效期至'), {
      ...OPTIONAL,
      dates: { fromYears: 0, toYears: 30, weekends: true },
      tips: w('If it has one', '如有'),
    }),
    documents(
      'idFiles',
      w('A copy of the document', '证件副本'),
      w('Both sides, in colour, with every corner showing', '请上传彩色正反面，四角完整'),
      { fileLimit: 2 },
    ),
  ];
}

const CURRENCIES: Record<FormCountry, string> = { AU: 'AUD', NZ: 'NZD', HK: 'HKD' };

export function expectedUse(countryCode: FormCountry, purposes: Choice[], sources: Choice[]): Component[] {
  const cycles = choices({
    daily: ['Daily', '每天'],
    weekly: ['Weekly', '每周'],
    monthly: ['Monthly', '每月'],
    quarterly: ['Quarterly', '每季度'],
    irregular: ['Now and then', '不定期'],
  });
  return [
    ask('checkbox', 'purposes', w('What the payments are for', '付款用途'), { options: purposes }),
    ask('select', 'countries', w('Countries that you will pay, or be paid from', '收付款涉及的国家或地区'), {
      optionsFrom: 'countries',
      multiple: true,
    }),
    ask('input', 'monthlyVolume', w('Expected amount a month', '预计每月金额'), {
      prepend: '$',
      append: CURRENCIES[countryCode],
      ...matching('^[1-9]\\d{0,11}$', 'Enter a whole amount, without commas', '请输入整数金额，不含逗号'),
    }),
    ask('radio', 'paymentCycle', w('How often', '付款频率'), { options: cycles }),
    ask('select', 'sourceOfFunds', w('Where the money comes from', '资金来源'), { options: sources }),
  ];
}

const LAWS: Record<FormCountry, readonly [string, string]> = {
  AU: [
    'the Anti-Money Laundering and Counter-Terrorism Financing Act 2006 of Australia',
    '澳大利亚《2006 年反洗钱和反恐怖融资法》',
  ],
  NZ: [
    'the Anti-Money Laundering and Countering Financing of Terrorism Act 2009 of New Zealand',
    '新西兰《2009 年反洗钱和打击恐怖主义融资法》',
  ],
  HK: [
    'the Anti-Money Laundering and Counter-Terrorist Financing Ordinance (Cap. 615) of Hong Kong',
    '香港《打击洗钱及恐怖分子资金筹集条例》（第 615 章）',
  ],
};

const asHtml = (text: string) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
const paragraphs = (text: string) =>
  text
    .split(/\n\s*\n/)
    .map((each) => `<p>${asHtml(each)}</p>`)
    .join('');

/** What the provider tells applicants of itself. */
export interface Provider {
  readonly name: string;
  readonly licence: Words;
  /** Its own terms, as plain text. */
  readonly terms: Words;
}

function termsOf({ name, licence, terms }: Provider, countryCode: FormCountry): Words {
  const [provider, [law, lawInChinese]] = [asHtml(name), LAWS[countryCode]];
  return w(
    `${paragraphs(terms['en-AU'])}<h3>Who you deal with</h3><p>Your account is with ${provider}.</p>${paragraphs(licence['en-AU'])}
<h3>Conversions</h3><p>A conversion binds you once it is booked. If it is cancelled, or not paid for on time, it is closed at the market and you bear any loss.</p>
<h3>Payments</h3><p>You are responsible for each beneficiary's details. Banks pay by account number, and a payment that has been sent may not be recoverable.</p>
<h3>Checks</h3><p>${provider} must identify you and monitor your account under ${law}. It may delay or refuse a transaction, and may not be able to say why.</p>
<h3>Your information</h3><p>What you give here is used to verify you, is shared with banks and regulators as the law requires, and is kept for seven years after your account closes.</p>`,
    `${paragraphs(terms['zh-CN'])}<h3>服务提供方</h3><p>您的账户由 ${provider} 提供。</p>${paragraphs(licence['zh-CN'])}
<h3>兑换</h3><p>兑换一经下单即具有约束力。如取消或未按时付款，将按市价平仓，损失由您承担。</p>
<h3>付款</h3><p>您须对收款人信息的准确性负责。银行按账号付款，已汇出的款项可能无法追回。</p>
<h3>审查</h3><p>根据${lawInChinese}，${provider} 须核实您的身份并监测您的账户，可能延迟或拒绝交易，且可能无法说明原因。</p>
<h3>您的信息</h3><p>您提供的信息将用于身份核实，依法与银行及监管机构共享，并在账户关闭后保存七年。</p>`,
  );
}

export function previewStep(provider: Provider, countryCode: FormCountry): FormStep {
  const declaration = w(
    '<p>The answers and documents in this application are true and complete. I may make it, and everyone named in it has agreed to be verified. I will tell you if any of it changes.</p>',
    '<p>本申请中的信息和文件真实、完整。本人有权提出申请，申请中提及的人员均同意接受身份核实。如有变更，本人将及时告知。</p>',
  );
  const agreements: Section = {
    key: 'agreements',
    sectionName: w('Agreements', '协议与声明'),
    schema: [
      ask('terms', 'terms', w('I accept the terms of service', '我接受服务条款'), {
        buttonText: w('Read the terms', '阅读条款'),
        extraSetting: {
          title: w('Terms of service', '服务条款'),
          html: termsOf(provider, countryCode),
          mustScroll: true,
        },
      }),
      ask(
        'terms',
        'declaration',
        w('I declare that this application is true and complete', '我声明本申请真实、完整'),
        {
          buttonText: w('Read the declaration', '阅读声明'),
          extraSetting: { title: w('Declaration', '声明'), html: declaration },
        },
      ),
    ],
  };
  return {
    key: 'preview',
    stepName: w('Review', '确认提交'),
    type: 'preview',
    displayMode: 'flat',
    sections: [agreements],
  };
}
