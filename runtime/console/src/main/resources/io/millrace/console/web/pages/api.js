// Talks to the process. The token lives in this origin's storage, where no other site or port can read it.

const TOKEN = 'millrace-token';
const SESSION = 'millrace-session';

/** The process answered, and said no. Any other failure of a call means that it did not answer. */
export class Refused extends Error {
  constructor(problems, status) {
    super(problems[0].cause);
    this.problems = problems;
    this.status = status;
  }
}

export function problemsOf(failure) {
  return failure.problems ?? [{ cause: 'The process did not answer, or ended before it had finished.' }];
}

/** Moves the token of a link out of the address bar and the tab's history. */
export function takeToken() {
  const token = /^#token=(\w+)/.exec(location.hash)?.[1];
  if (token) {
    localStorage.setItem(TOKEN, token);
    sessionStorage.removeItem(SESSION);
    history.replaceState(null, '', location.pathname);
  }
}

export const loggedIn = () => sessionStorage.getItem(SESSION) !== null;

export async function hasLogin() {
  return (await fetch('login', { method: 'POST' })).status === 401;
}

export async function logIn(user, password) {
  const basic = btoa(String.fromCharCode(...new TextEncoder().encode(`${user}:${password}`)));
  sessionStorage.setItem(SESSION, await (await post('login', { authorization: `Basic ${basic}` })).text());
}

export async function logOut() {
  await post('logout', {}).finally(() => sessionStorage.removeItem(SESSION));
}

/** Makes a call, and gives each of its answers and notes to the listeners as it comes. */
export async function follow(name, request, { answer, note, alive, signal }) {
  const response = await post(`api/${name}`, { body: JSON.stringify(request), signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + read.value).split('\n');
    rest = lines.pop();
    for (const event of lines.map((line) => JSON.parse(line))) {
      if (event.problems) throw new Refused(event.problems);
      if (event.done) return;
      if (event.answer) answer?.(event.answer);
      if (event.note) note?.(event.note);
    }
    alive?.();
  }
  throw new Error('the answer broke off');
}

export async function call(name, request = {}, signal = undefined) {
  const answers = [];
  await follow(name, request, { answer: (answer) => answers.push(answer), signal });
  return answers;
}

async function post(path, { authorization, ...options }) {
  authorization ??= `Bearer ${sessionStorage.getItem(SESSION) ?? localStorage.getItem(TOKEN)}`;
  const response = await fetch(path, { method: 'POST', headers: { authorization }, ...options });
  if (!response.ok) throw new Refused([{ cause: await response.text() }], response.status);
  return response;
}
