import { limits } from '../limits';
import type { Scene } from '../scene';
import type { Flag } from './rule';

export function checkCloudField({ clouds: { field, instances } }: Scene, flag: Flag): void {
  const total = (field?.count ?? 0) + (instances?.length ?? 0);
  if (total <= limits.clouds) return;
  flag(
    'too-many-clouds',
    ['clouds.field.count', 'clouds.instances'],
    `"clouds.field" and "clouds.instances" have ${total} clouds between them. The limit is ${limits.clouds}. ` +
      'Lower "clouds.field.count".',
  );
}
