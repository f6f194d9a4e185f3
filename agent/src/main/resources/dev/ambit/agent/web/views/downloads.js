// The files of a result. Each asks again for all rows, since the page holds only the first.
/** @import { Problem } from '../shapes.js' */
import * as api from '../base/api.js';
import { h, show } from '../base/dom.js';
import { t } from '../base/words.js';
import { problem } from './problem.js';

const KEEP_MILLIS = 60_000;

/** @param {string} sql */
export function downloads(sql) {
  const status = h('div');
  /** @param {string} format */
  const save = async format => {
    show(status, h('p', { class: 'step busy', role: 'status' }, t('preparing')));
    try {
      const href = URL.createObjectURL(await api.download(sql, format));
      h('a', { href, download: `result.${format}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), KEEP_MILLIS);
      show(status);
    } catch (error) {
      show(status, problem(/** @type {Problem} */ (error)));
    }
  };
  return [
    h('div', { class: 'downloads' }, ['csv', 'xlsx'].map(format => [
      h('button', { class: format, onclick: () => save(format) }, t(format)), h('small', {}, t(`${format}How`))])),
    status,
  ];
}
