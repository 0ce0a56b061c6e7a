// Light or dark: as last chosen, else as the system prefers.
const NAME = 'order-timeout.theme';
const { dataset } = document.documentElement;

export function switchTheme() {
  const dark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = dark ? 'light' : 'dark';
  localStorage.setItem(NAME, dataset.theme);
}

dataset.theme = localStorage.getItem(NAME) ?? '';
