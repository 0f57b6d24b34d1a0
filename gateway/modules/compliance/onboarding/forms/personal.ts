import type { FormCountry, FormStep } from '#shared/modules/compliance/onboarding/form';
import { OCCUPATIONS } from './industries.js';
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
  NAME,
  PHONE,
  w,
} from './parts.js';

export function personalSteps(countryCode: FormCountry): FormStep[] {
  const purposes = choices({
    family: ['Supporting family', '赡家'],
    education: ['Education', '教育'],
    property: ['Property', '房产'],
    savings: ['Moving my own savings', '转移个人储蓄'],
    purchases: ['Travel and purchases', '旅游与购物'],
  });
  const sources = choices({
    salary: ['Salary', '工资'],
    business: ['My business', '经营所得'],
    savings: ['Savings or investments', '储蓄或投资'],
    gift: ['A gift or an inheritance', '赠与或继承'],
  });
  const person = [
    ...NAME,
    BIRTH,
    country('nationality', w('Nationality', '国籍'), countryCode),
    ask('cascader', 'occupation', w('Occupation', '职业'), { options: OCCUPATIONS }),
    EMAIL,
    PHONE,
  ];
  const proof = documents(
    'addressFiles',
    w('Proof of address', '地址证明'),
    w('A bill or a bank statement from the last three months', '近三个月的账单或银行对账单'),
    { fileLimit: 2 },
  );
  return [
    {
      key: 'you',
      stepName: w('About you', '个人信息'),
      type: 'form',
      displayMode: 'flat',
      tips: w('Write your name as it is on your identity document.', '请按身份证件填写姓名。'),
      sections: [
        { key: 'contact', sectionName: w('Your details', '基本信息'), schema: person },
        { key: 'address', sectionName: w('Home address', '居住地址'), schema: address(countryCode) },
      ],
    },
    {
      key: 'identity',
      stepName: w('Identity and use', '身份与用途'),
      type: 'form',
      displayMode: 'nav',
      sections: [
        {
          key: 'identity',
          sectionName: w('Documents', '证明文件'),
          schema: [...identityDocument(countryCode), proof],
        },
        {
          key: 'use',
          sectionName: w('Expected use', '预期用途'),
          schema: expectedUse(countryCode, purposes, sources),
        },
      ],
    },
  ];
}
