import DescriptionOutlined from '@mui/icons-material/DescriptionOutlined';
import { load } from '../../load';
import { CLIENT_GROUPS, type AreaScreens } from './area';

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    report: true;
    newTemplate: true;
    editTemplate: true;
    trialBalance: true;
    uploadMove: true;
  }
}

const statements = () => import('#console/features/reports/Statement');

const myStatement = {
  path: '/report/statement',
  component: load(statements, 'MyStatement'),
  menu: { group: CLIENT_GROUPS.history, label: ['Statements', '对账单'], icon: DescriptionOutlined },
} as const;

export const reportingScreens: AreaScreens = {
  business: [{ ...myStatement, access: ['REPORT.STATEMENT:read'] }],
  individual: [{ ...myStatement, access: ['HOME:read'] }],
};
