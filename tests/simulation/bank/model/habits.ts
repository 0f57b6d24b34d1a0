// How often each thing happens. docs/transfers/bank-simulation.md has the same table, and neither is for tuning.

export const HABITS = {
  // Of the references that the bank is given.
  reference: { respaced: 0.25, dropped: 0.03, cut: 0.03, mistyped: 0.02, kept: 0.67 },

  // Of working days.
  transfersADay: 2,
  batch: 0.05,
  twins: 0.05,
  stranger: 0.02,

  // Of transfers.
  roundAmount: 0.25,
  thirdParty: 0.1,
  fee: 0.1,
  notice: 0.25,
  lateNotice: 0.2,

  // Of transfers whose payer has no account on file with the desk, and of what the bank then says of them.
  fromAbroad: 0.3,
  origin: { account: 0.4, code: 0.2, nothing: 0.4 },

  // Of the days on which the desk works.
  twinsAroundReport: 0.3,
  announced: 0.8,
  paymentFile: 0.6,
  debitFile: 0.4,
  houseMovement: 0.6,

  // Of announced deposits.
  confirmed: 0.7,
  feeOnAnnounced: 0.3,
  quotesDeposit: 0.5,

  // Of files, and of what is in them.
  bookedWhole: 0.3,
  payment: { paid: 0.74, feeOnTop: 0.03, refused: 0.03, bounced: 0.08, returned: 0.12 },
  dishonoured: 0.1,

  // Of payments that come back.
  ringsFirst: 0.5,
  markedAsReturn: 0.6,
  returnQuotes: 0.6,
  returnNamesPayee: 0.7,
  feeOnReturn: 0.3,

  // Of accounts, each month. All earn interest.
  keepingFee: 0.5,

  // Of reports.
  format: { camt053: 0.35, mt940: 0.2, bai2: 0.15, csvWithBalances: 0.15, csv: 0.15 },
  late: 0.15,
  overlapping: 0.25,
  repeated: 0.1,
  withinDay: 0.15,
  givesParts: 0.7,
};
