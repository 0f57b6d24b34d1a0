import { addHelpArticle } from '../../modules/services/help/index.js';
import {
  contactUs,
  handOver,
  openTicket,
  replyToTicket,
  setTicketStatus,
} from '../../modules/services/support/index.js';
import { changeTenant, setTerms } from '../../modules/parties/tenants/index.js';
import type { DemoPart } from '../part.js';
import { HELP_ARTICLES } from '../help-articles.js';

export const supportDemo: DemoPart = {
  async populate(context, { name }) {
    await changeTenant(context, { licenceStatementZh: `${name} 为虚构的服务商，所示牌照信息仅用于演示。` });
    await setTerms(context, {
      termsEn: `${name} is an invented provider, and this is a demonstration. Its rates are simulated, and no money moves.\n\nA real provider puts its own terms here, under System, Tenant information.`,
      termsZh: `${name} 为虚构的服务商，本系统仅用于演示。汇率均为模拟数据，不涉及真实资金。\n\n实际服务商可在“System → Tenant information”中填写自己的条款。`,
    });
    for (const [index, article] of HELP_ARTICLES.entries())
      await addHelpArticle(context, {
        videoUrl: '',
        audience: 'everyone',
        published: true,
        position: (index + 1) * 10,
        ...article,
      });
  },

  async today(stage) {
    const traced = await stage.as('client.admin', (context) =>
      openTicket(context, {
        category: 'payment',
        subject: 'Our supplier in Portland received less than we sent',
        message: 'Cascade say that the last payment was 25 USD short. Can you tell us who took it?',
      }),
    );
    await stage.as('sales', (context) =>
      replyToTicket(context, traced.id, {
        message:
          'That payment went with shared charges, so a bank on the way took its fee from it.\n\nChoose to pay all charges next time, and Cascade will get the full amount.',
      }),
    );

    await stage.as('client.member', (context) =>
      openTicket(context, {
        category: 'payment',
        subject: 'Can a batch hold more than one currency?',
        message: 'I would like to pay our suppliers here and abroad from one file.',
      }),
    );

    const owners = await stage.as('other.admin', (context) =>
      openTicket(context, {
        category: 'account',
        subject: 'We have a new shareholder',
        message: 'An investor has bought 30% of the company. What do you need from us?',
      }),
    );
    await stage.as('sales', (context) =>
      handOver(context, owners.id, { owner: 'compliance', reason: 'A new beneficial owner' }),
    );

    const limit = await stage.as('individual', (context) =>
      openTicket(context, {
        category: 'deposit',
        subject: '可以用家人的账户入金吗？',
        message: '我想请家人直接转账到我的钱包，可以吗？',
      }),
    );
    await stage.as('sales', async (context) => {
      await replyToTicket(context, limit.id, {
        message: '请使用您本人名下的账户入金。来自他人账户的款项需要额外核实，到账会较慢。',
      });
      await setTicketStatus(context, limit.id, 'resolved');
    });

    await stage.as('individual', (context) =>
      openTicket(context, {
        category: 'payment',
        subject: 'Can I send the same amount every month?',
        message: 'I pay my mother on the first of each month. Do I have to enter her details each time?',
      }),
    );

    await stage.asSystem((context) =>
      contactUs(context, 'demo', {
        name: 'Tessa Whitford',
        email: 'tessa@whitford-wines.example',
        subject: 'Forward contracts for an exporter',
        message:
          'We invoice about 80,000 USD a month. Could someone call me about fixing the rate for next year?',
      }),
    );
  },
};
