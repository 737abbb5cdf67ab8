import { ms, percent } from '../rows.mjs';
import { measureSideBySide, pictureFolder, size } from '../side-by-side.mjs';

export async function measure({ levels }) {
  const rows = (await measureSideBySide(levels)).flatMap(({ quality, ours, peer }) => {
    const times = (key) => [ms(ours[key]), ms(peer[key]), `${(peer[key] / ours[key]).toFixed(1)}×`];
    return [
      [`  ${quality}: frame`, ...times('frameMs'), quality === 'high' ? '≥ 3×' : ''],
      [`  ${quality}: first frame`, ...times('firstFrameMs')],
      [`  ${quality}: cloud cover`, percent(ours.cover), percent(peer.cover)],
    ];
  });
  return [
    `Beside @takram/three-clouds on SwiftShader, ${size.width}×${size.height} (pictures in ${pictureFolder})`,
    ...rows,
  ];
}
