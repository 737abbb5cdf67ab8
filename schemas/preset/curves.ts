import { constantCurve } from '../curve';
import { curve, group } from '../field';

export const curves = group('How the storm changes from its centre (x = 0) to its edge (x = 1).', {
  bodyCoverage: curve({
    default: [
      [0.3, 1, 'linear'],
      [0.72, 0.4, 'linear'],
      [1, 0.32, 'linear'],
    ],
    description: 'The share of the noise that becomes cloud, out to the body radius. A low start opens an eye.',
  }),
  anvilFill: curve({
    default: [
      [0.2, 1, 'linear'],
      [0.6, 0.72, 'linear'],
      [1, 0.37, 'linear'],
    ],
    description: 'The share of the noise that becomes cloud in the anvil, out to the rim of its ellipse.',
  }),
  bottomSoftness: curve({
    default: [
      [0, 0.35, 'linear'],
      [1, 0.5, 'linear'],
    ],
    description: 'How gradually the cloud begins at its base, out to the body radius: firm at 0.2, ragged at 1.',
  }),
  profileCoordinate: curve({
    default: [
      [0, 1, 'linear'],
      [1, 0, 'linear'],
    ],
    description:
      'Which column of the top and anvil profiles is used, out to the body radius: 1 is the core and 0 the edge.',
  }),
  layerBottom: curve({
    default: constantCurve(0),
    description: 'Height of the base as a share of the cloud layer, out to the body radius.',
  }),
  layerTop: curve({
    default: constantCurve(1),
    description:
      'Height of the top as a share of the cloud layer, out to the body radius. ' +
      'There is no cloud where it is at or below `layerBottom`.',
  }),
});
