// The page has three layers. base/ has what all need, state/ all that the page knows and does, and views/ draws that state.
// A view keeps nothing that matters, so it can be dropped and drawn again at any time, as when the language changes.
import { show } from './base/dom.js';
import { language } from './base/words.js';
import * as session from './state/session.js';
import { frame } from './views/frame.js';
import { signInView } from './views/sign-in.js';

language.watch(new AbortController().signal, (tag, untilSwitched) => {
  document.documentElement.lang = tag;
  session.state.watch(untilSwitched, (now, shown) => {
    show(document.body, now.status === 'in' ? frame(now.workspace, shown) : now.status === 'out' && signInView(now));
  });
});
session.follow();
