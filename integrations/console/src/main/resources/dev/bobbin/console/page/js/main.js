// Starts the page: takes the token from the address, draws, and follows the Bobbin.
import { takeTokenFromAddress } from './api.js';
import { render } from './dom.js';
import { refresh } from './feed.js';
import { onKey } from './keys.js';
import { shell, title } from './shell.js';
import { onUpdate, update } from './state.js';
import { followTheme } from './theme.js';

function followAddress() {
  const hadToken = takeTokenFromAddress();
  update({ view: location.hash.replace(/^#\/?/, '') });
  scrollTo(0, 0);
  return hadToken;
}

onUpdate(() => {
  render(document.getElementById('app'), shell());
  document.title = title();
});
addEventListener('hashchange', () => followAddress() && refresh());
addEventListener('keydown', onKey);
document.addEventListener('visibilitychange', () => refresh());

followTheme();
followAddress();
refresh();
