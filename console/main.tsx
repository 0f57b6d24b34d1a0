import './zod-setup';
import '@fontsource-variable/inter';
import { createRoot } from 'react-dom/client';
import { Provider } from 'react-redux';
import { App } from './apps/App';
import { appAt } from './platform/app-name';
import { ServicesContext } from './platform/hooks/context';
import { sessionRequested } from './platform/state/session';
import { browserServices, createStore } from './platform/store';

const services = browserServices(appAt(window.location.pathname));
const store = createStore(services);
store.dispatch(sessionRequested());

createRoot(document.getElementById('root') ?? document.body).render(
  <Provider store={store}>
    <ServicesContext value={services}>
      <App />
    </ServicesContext>
  </Provider>,
);
