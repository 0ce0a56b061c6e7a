// JSON that keeps each digit of a number which JavaScript would round, such as a long id in metadata.
// Such a number is held as marked text, since not every browser has JSON.rawJSON.
const MARK = `number-${Math.random().toString(36).slice(2)}:`;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

export const parseJson = (text) =>
  JSON.parse(text.replace(STRING_OR_NUMBER, (token) => (token[0] === '"' || String(Number(token)) === token ? token : `"${MARK}${token}"`)));

export const digitsOf = (number) => String(number).replace(MARK, '');
export const jsonText = (value) => JSON.stringify(value, null, 2).replace(new RegExp(`"${MARK}(.*?)"`, 'g'), '$1');
