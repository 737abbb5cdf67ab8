import { group, reference, type ReferenceField } from '../field';
import texts from '../json/builtin-noises.json';
import { builtinValue } from '../load/builtin-value';
import { noiseFields, noiseRoles, type Noise, type NoiseRole } from '../noise';

const noiseFor = (role: NoiseRole): ReferenceField<Noise> =>
  reference({
    kind: 'noise',
    default: builtinValue(noiseFields, texts[role]),
    builtin: `builtin:${role}`,
    description: noiseRoles[role],
  });

export const noise = group('The noises that this storm is made of. Other storms and the cloud deck keep their own.', {
  shape: noiseFor('shape'),
  detail: noiseFor('detail'),
  curl: noiseFor('curl'),
});
