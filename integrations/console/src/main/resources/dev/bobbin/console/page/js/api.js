// Talks to the console's server. The token is kept for this tab alone: a cookie would go to every port of the host.

const TOKEN = 'bobbin-token';
const TIMEOUT_MILLIS = 8000;

/** The server's own message, or with status 0, that there was no answer. */
export class ApiError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export function hasToken() {
  return sessionStorage.getItem(TOKEN) !== null;
}

/** Takes the token itself, or a whole address that holds it. */
export function setToken(text) {
  const inAddress = new URLSearchParams(text.split('#').at(-1)).get('token');
  // The server has no token with other characters, and fetch would throw on them.
  sessionStorage.setItem(TOKEN, (inAddress ?? text).trim().replace(/[^ -~]/g, '?'));
}

export function takeTokenFromAddress() {
  if (!location.hash.startsWith('#token=')) {
    return false;
  }
  setToken(location.hash);
  history.replaceState(null, '', location.pathname);
  return true;
}

export function get(path) {
  return call(path, { method: 'GET' });
}

export function post(path, fields) {
  return call(path, { method: 'POST', body: JSON.stringify(fields) });
}

async function call(path, request) {
  let response;
  let answer;
  try {
    response = await fetch(`api/${path}`, {
      ...request,
      headers: { Authorization: `Bearer ${sessionStorage.getItem(TOKEN)}`, 'Content-Type': 'application/json' },
      signal: AbortSignal.timeout(TIMEOUT_MILLIS),
    });
    answer = await response.json();
  } catch {
    throw new ApiError(0, 'The application does not answer.');
  }
  if (!response.ok) {
    throw new ApiError(response.status, answer.error);
  }
  return answer;
}
