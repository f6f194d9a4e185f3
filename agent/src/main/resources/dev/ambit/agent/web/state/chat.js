/** @import { Conversation, Problem } from '../shapes.js' */
/** @import { Failure } from './workspace.js' */
import * as api from '../base/api.js';
import { Cell } from '../base/cell.js';
import * as kept from '../base/kept.js';
import * as route from './route.js';
import { Talk } from './talk.js';

/** @param {string[]} texts */
const together = (...texts) => texts.filter(Boolean).join('\n');

/** The user's conversations, and the question that they are typing. */
export class Chat {
  list = new Cell(/** @type {Conversation[] | Problem} */ ([]));
  draft = new Cell('');
  /** @type {Map<string, Talk>} */
  #talks = new Map();
  #failure;
  #alive;

  /**
   * @param {Cell<Failure | null>} failure
   * @param {AbortSignal} alive
   */
  constructor(failure, alive) {
    this.#failure = failure;
    this.#alive = alive;
    this.#takeBackUnsent();
  }

  /** @param {string} id empty for a new conversation */
  talk(id) {
    const talk = this.#talks.get(id) ?? new Talk(id, this.#alive);
    this.#talks.set(id, talk);
    return talk;
  }

  async refresh() {
    this.list.set(await api.conversations().catch(problem => problem));
  }

  /** @param {string} text */
  type(text) {
    kept.set('question', text);
    this.draft.set(text);
  }

  /** Until the server has the question, the tab keeps it: the session may turn out to have ended. */
  async send() {
    const question = this.draft.get().trim();
    if (!question || this.#isBusy()) return;
    kept.set('unsent', question);
    this.type('');
    const taken = await this.ask(question);
    if (this.#alive.aborted) return;
    if (taken) kept.set('unsent', '');
    this.#takeBackUnsent();
  }

  /**
   * Asks in the conversation that is shown, and says whether the server took the question.
   * @param {string} question
   */
  async ask(question) {
    if (this.#isBusy()) return false;
    const id = route.conversation.get();
    const talk = this.talk(id);
    this.#failure.set(null);
    if (!(await this.#attempt('notSent', talk.ask(question)))) return false;
    if (!id) {
      this.#talks.set(talk.id, talk).delete('');
      if (!route.conversation.get()) route.nameConversation(talk.id);
    }
    this.refresh();
    return true;
  }

  stop() {
    return this.#attempt('notStopped', this.talk(route.conversation.get()).stop());
  }

  /** @param {string} id */
  async remove(id) {
    if (!(await this.#attempt('notDeleted', api.removeConversation(id)))) return;
    this.#talks.delete(id);
    if (route.conversation.get() === id) route.nameConversation('');
    await this.refresh();
  }

  #isBusy() {
    const talk = this.talk(route.conversation.get());
    return talk.busy.get() || talk.turns.get() === null;
  }

  #takeBackUnsent() {
    this.type(together(kept.get('unsent'), kept.get('question')));
    kept.set('unsent', '');
  }

  /** @type {(what: string, work: Promise<unknown>) => Promise<boolean>} */
  #attempt = (what, work) => work.then(() => true, problem => {
    this.#failure.set({ what, problem });
    return false;
  });
}
