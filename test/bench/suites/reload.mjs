import { measureReload } from '../reload.mjs';
import { alone, ms } from '../rows.mjs';

export async function measure() {
  const { saves, fromSaved, fromCommand } = await measureReload();
  return [
    `Save to first submitted frame, over ${saves} saves`,
    alone('from the file: median', ms(fromSaved.medianMs), '≤ 100 ms'),
    alone('from the file: worst', ms(fromSaved.worstMs)),
    alone('from the command: median', ms(fromCommand.medianMs)),
    alone('from the command: worst', ms(fromCommand.worstMs)),
  ];
}
