// A language model's Markdown as elements. HTML, links and images stay the text that they were written as.
/** @import { Child } from '../base/dom.js' */
/** @import { MarkedToken, Token, Tokens } from '../lib/marked.js' */
import { h } from '../base/dom.js';
import { Marked } from '../lib/marked.js';

// The stars of a masked value are no emphasis, so a private character stands in for them while the text is parsed.
const STAR = '\uE000';
/** @param {string} text */
const hideStars = text => text.replace(/\*{4,}|\*{3}(?=@)/g, stars => STAR.repeat(stars.length));
/** @param {string} text */
const plain = text => text.replaceAll(STAR, '*');

// Markdown takes stars for bold only beside a space or a letter. Chinese has no spaces, so `**合计：**12` would keep its stars.
const marked = new Marked({
  extensions: [{
    name: 'strong',
    level: 'inline',
    start: text => text.indexOf('**'),
    tokenizer(text) {
      const [raw, inner] = /^\*\*([^\s*](?:[^*\n]*[^\s*])?)\*\*/.exec(text) ?? [];
      return raw ? { type: 'strong', raw, tokens: this.lexer.inlineTokens(inner) } : undefined;
    },
  }],
});

/** @type {Record<string, keyof HTMLElementTagNameMap>} */
const SIMPLE = { paragraph: 'p', heading: 'h2', blockquote: 'blockquote', strong: 'strong', em: 'em', list_item: 'li' };

/**
 * @param {Token} given
 * @returns {Child}
 */
function node(given) {
  const token = /** @type {MarkedToken} */ (given);
  /** @param {Token | Tokens.TableCell} part */
  const inside = part => ('tokens' in part ? part.tokens?.map(node) : null);
  /** @type {(tag: 'th' | 'td', cells: Tokens.TableCell[]) => HTMLElement} */
  const row = (tag, cells) => h('tr', {}, cells.map(cell => h(tag, {}, inside(cell))));
  if (Object.hasOwn(SIMPLE, token.type)) return h(SIMPLE[token.type], {}, inside(given));
  switch (token.type) {
    case 'space': return null;
    case 'br': case 'hr': return h(token.type);
    case 'text': return token.tokens ? inside(token) : plain(token.text);
    case 'escape': return plain(token.text);
    case 'codespan': return h('code', {}, plain(token.text));
    case 'code': return h('pre', {}, plain(token.text));
    case 'list': return h(token.ordered ? 'ol' : 'ul', { start: token.start || null }, token.items.map(node));
    case 'table': return h('div', { class: 'scroll', tabindex: 0 },
      h('table', {}, h('thead', {}, row('th', token.header)), h('tbody', {}, token.rows.map(cells => row('td', cells)))));
    default: return plain(token.raw);
  }
}

/** @param {string} text */
export const markdown = text => marked.lexer(hideStars(text)).map(node);
