import texts from '../json/builtin-weathers.json';
import { builtinValue } from '../load/builtin-value';
import { weatherFields } from '../weather';

/** `builtin:fair`, which the definition of a scene holds. */
export const fairWeather = builtinValue(weatherFields, texts.fair);
