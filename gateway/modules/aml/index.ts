export { setAmlProfile } from './profiles.js';
export { amlProfileOf, type AmlProfile } from './store.js';
