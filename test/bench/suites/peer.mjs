import { ms, percent } from '../rows.mjs';
import { measureSideBySide, pictureFolder, size } from '../side-by-side.mjs';

const targets = { low: 2, medium: 3, high: 5 };

export async function measure({ levels }) {
  const rows = (await measureSideBySide(levels)).flatMap(({ quality, ours, peer }) => {
    const times = (key) => [ms(ours[key]), ms(peer[key]), `${(peer[key] / ours[key]).toFixed(1)}×`];
    return [
      [`  ${quality}: frame`, ...times('frameMs'), `≥ ${targets[quality]}×`],
      [`  ${quality}: first frame`, ...times('firstFrameMs'), '≥ 2×'],
      [`  ${quality}: compiling after it`, ms(ours.catchUpMs)],
      [`  ${quality}: cloud cover`, percent(ours.cover), percent(peer.cover)],
    ];
  });
  return [
    `Beside @takram/three-clouds on SwiftShader, ${size.width}×${size.height} (pictures in ${pictureFolder})`,
    ...rows,
  ];
}
