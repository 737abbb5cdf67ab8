import texts from '../json/builtin-weathers.json';
import { fill } from '../load/authored';
import { check } from '../load/check';
import { parseJson } from '../load/parse';
import { weatherFields, type Weather } from '../weather';

const ignore = (): undefined => undefined;
const node = parseJson({ file: 'builtin:fair', text: texts.fair }, ignore);

/** `builtin:fair`. The definition of a scene holds it, so it is read without the loader and can extend nothing. */
export const fairWeather = fill(
  weatherFields,
  check(weatherFields, { node, path: '', report: ignore }),
  ignore,
) as Weather;
