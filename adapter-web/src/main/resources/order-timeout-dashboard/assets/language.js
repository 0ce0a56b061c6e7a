// English or Chinese: as last chosen, else as the browser prefers.
import en from './text-en.js';
import zh from './text-zh.js';

const NAME = 'order-timeout.language';
const root = document.documentElement;

/** The text for a key, with its {placeholders} filled. */
export function t(key, values = {}, otherwise = key) {
  const text = (root.lang === 'en' ? en : zh)[key];
  return text?.replace(/{(\w+)}/g, (placeholder, name) => values[name]) ?? otherwise;
}

function use(language) {
  root.lang = language;
  for (const element of document.querySelectorAll('[data-text]')) element.textContent = t(element.dataset.text);
  for (const element of document.querySelectorAll('[data-hint]')) {
    element.ariaLabel = element.title = element.placeholder = t(element.dataset.hint);
  }
}

export function switchLanguage() {
  use(root.lang === 'en' ? 'zh-CN' : 'en');
  localStorage.setItem(NAME, root.lang);
}

use(localStorage.getItem(NAME) ?? (navigator.language.startsWith('zh') ? 'zh-CN' : 'en'));
