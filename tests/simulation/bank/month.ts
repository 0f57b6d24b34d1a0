// One seed's month. Money reaches the bank on every working day, and the desk works on every fourth.
import { createDatabase } from '../../support/databases';
import { Desk } from '../../support/desk';
import { checkAsItGoes, checkAtEnd, checkBorders } from './checks';
import { announceDeposit, collectDebits, moveHouseMoney, payByFile } from './desk/business';
import { Post } from './desk/post';
import { NO_SANDBOX_STATEMENTS } from './desk/set-up';
import { Staff } from './desk/staff';
import { ModelBank } from './model/bank';
import { diceOf } from './model/dice';
import { HABITS } from './model/habits';
import { bookDay, bookMonthEnd, bookTwins } from './model/money-in';
import { Reporting } from './model/reporting';
import { workingDaysOn } from './model/units';

const [FIRST_DAY, MONTH_END] = ['2026-06-17', '2026-06-30'];
const [WORKING_DAYS, DAYS_BETWEEN_VISITS] = [22, 4];
/** By then, whatever is going to come back has. */
const LAST_VISIT = workingDaysOn(FIRST_DAY, WORKING_DAYS + 6);

async function runSchedule({ gateway }, wanted) {
  await gateway
    .all('schedules')
    .find(({ name }) => name === wanted)
    .run(gateway.platform.runner, 'harbour');
  await gateway.settle();
}

async function look(world) {
  await world.staff.passTickets();
  await checkAsItGoes(world);
}

async function openFor(world, today) {
  const { desk, log, phoneCalls } = world;
  log.push(`=== ${today}`);
  desk.clock.advance(Date.parse(`${today}T01:00:00Z`) - desk.clock.now().getTime());
  desk.retick();
  await runSchedule(desk, 'clear direct debits');
  for (const answer of phoneCalls.splice(0)) await answer();
}

async function receive(world, files, noticed = []) {
  const isLate = noticed.map(() => world.dice.chance(HABITS.lateNotice));
  await runSchedule(world.desk, 'list reportable transfers');
  for (const movement of noticed.filter((_, at) => !isLate[at])) await world.post.notify(movement);
  for (const file of files) {
    await world.post.deliver(file);
    await look(world);
  }
  for (const movement of noticed.filter((_, at) => isLate[at])) await world.post.notify(movement);
  await look(world);
  await world.staff.answerWhatWaits();
  await runSchedule(world.desk, 'reconcile');
  await look(world);
}

async function visit(world, reporting, today) {
  const { bank, dice } = world;
  await openFor(world, today);
  if (dice.chance(HABITS.announced)) await announceDeposit(world, today);
  if (dice.chance(HABITS.paymentFile)) await payByFile(world);
  if (dice.chance(HABITS.debitFile)) await collectDebits(world);
  if (dice.chance(HABITS.houseMovement)) await moveHouseMoney(world, today);
  const firstTwins = dice.chance(HABITS.twinsAroundReport) ? [bookTwins(world, today)] : [];
  const noticed = bank.bookings.filter(
    ({ kind, day }) => kind === 'transfer' && day === today && dice.chance(HABITS.notice),
  );
  await receive(
    world,
    [...reporting.statements(today, false), ...reporting.withinDay(today, firstTwins)],
    noticed,
  );
}

/** Throws at the first check that fails. `log` gets every file, notice and answer. */
export async function playMonth({ stored, ...cast }, seed, log) {
  const desk = Object.assign(new Desk(), { stored: await createDatabase(stored.name) });
  const dice = diceOf(seed);
  const bank = new ModelBank(dice, diceOf(`${seed} borders`));
  const world = { ...cast, desk, dice, bank, log, phoneCalls: [] };
  const { staff } = Object.assign(world, { post: new Post(world), staff: new Staff(world) });
  const reporting = new Reporting(bank, world.accounts, FIRST_DAY);
  for (const client of world.clients)
    for (const account of world.accounts) bank.owe(client, account, account.clientsFunds);
  try {
    await desk.open(NO_SANDBOX_STATEMENTS);
    for (let count = 0; count < WORKING_DAYS; count++) {
      const today = workingDaysOn(FIRST_DAY, count);
      bookDay(world, today);
      if (today === MONTH_END) bookMonthEnd(world, today);
      if (count % DAYS_BETWEEN_VISITS === 1) await visit(world, reporting, today);
    }
    await openFor(world, LAST_VISIT);
    await receive(world, reporting.statements(LAST_VISIT, true));
    await checkAtEnd(world, LAST_VISIT);
    await runSchedule(desk, 'list reportable transfers');
    const borders = await checkBorders(world);
    return { ...borders, lines: bank.bookings.length, asked: [...staff.asked], passed: staff.passed.size };
  } finally {
    for (const { id, kind, account, day, cents, text, party, client, records } of bank.bookings)
      log.push(
        `Truth: ${id} ${account.number} ${day} ${cents} ${kind} "${text}" ${party} (${client?.name ?? ''} ${records})`,
      );
    for (const [{ id, kind }, why] of staff.asked) log.push(`Asked: ${id} ${kind}: ${why}`);
    await desk.close();
  }
}
