import { load } from './load';

// The screens that the business and individual apps both have, under different paths.

export const Home = load(() => import('#console/features/dashboard/Home'), 'Home');
export const Convert = load(() => import('#console/features/conversions/Convert'), 'Convert');
export const MyConversions = load(
  () => import('#console/features/conversions/MyConversions'),
  'MyConversions',
);
export const ConversionDetail = load(
  () => import('#console/features/conversions/ConversionDetail'),
  'ConversionDetail',
);
export const Pay = load(() => import('#console/features/payments/Pay'), 'Pay');
export const MyPayments = load(() => import('#console/features/payments/MyPayments'), 'MyPayments');
export const PaymentDetail = load(() => import('#console/features/payments/PaymentDetail'), 'PaymentDetail');
export const AddMoney = load(() => import('#console/features/deposits/AddMoney'), 'AddMoney');
export const MyDeposits = load(() => import('#console/features/deposits/MyDeposits'), 'MyDeposits');
export const DepositDetail = load(() => import('#console/features/deposits/DepositDetail'), 'DepositDetail');
export const Beneficiaries = load(
  () => import('#console/features/beneficiaries/Beneficiaries'),
  'Beneficiaries',
);
export const AddBeneficiary = load(
  () => import('#console/features/beneficiaries/AddBeneficiary'),
  'AddBeneficiary',
);
