/** Every command and query of one storm, for programs. Each command is a cue at the present time. */
import { checkedCommand, type Command } from '../../schemas/commands';
import type { PresetInput } from '../../schemas/sanitise';
import type { Stage } from './stage';
import type { StormState } from './storm-state';

export class StormControls {
  readonly id: string;

  /** Without an id, the scene's first storm. */
  constructor(
    private readonly stage: Stage,
    id?: string,
  ) {
    const ids = stage.state().map((storm) => storm.id);
    if (ids.length === 0) throw new RangeError('The scene has no storms.');
    this.id = checkedCommand({ action: 'create', storm: id ?? ids[0] }, ids).storm;
  }

  /** Everything that the renderer is given about the storm, with the preset as it acts. Do not change it. */
  get state(): StormState {
    const state = this.stage.state().find(({ id }) => id === this.id);
    if (!state) throw new RangeError('The storm is no longer in the scene.');
    return state;
  }

  get createSeconds(): number {
    return this.state.formation.createSeconds;
  }
  set createSeconds(seconds: number) {
    this.give({ action: 'setCreateSeconds', seconds });
  }

  get dissolveSeconds(): number {
    return this.state.formation.dissolveSeconds;
  }
  set dissolveSeconds(seconds: number) {
    this.give({ action: 'setDissolveSeconds', seconds });
  }

  /** True in the pauses between sequences too. `state.lightning.flash` is present while one runs. */
  get isLightningPlaying(): boolean {
    return this.state.lightning.playing;
  }

  /** Takes a sanitised copy. */
  readonly applyPreset = (preset: PresetInput): void => this.give({ action: 'applyPreset', preset });

  readonly create = (): void => this.give({ action: 'create' });
  readonly dissolve = (): void => this.give({ action: 'dissolve' });
  readonly showMature = (): void => this.give({ action: 'showMature' });
  readonly hide = (): void => this.give({ action: 'hide' });

  readonly playLightning = (): void => this.give({ action: 'playLightning' });
  readonly stopLightning = (): void => this.give({ action: 'stopLightning' });

  readonly enableMotion = (): void => this.give({ action: 'enableMotion' });
  readonly disableMotion = (): void => this.give({ action: 'disableMotion' });
  readonly pauseMotion = (): void => this.give({ action: 'pauseMotion' });
  readonly resumeMotion = (): void => this.give({ action: 'resumeMotion' });
  readonly resetMotion = (): void => this.give({ action: 'resetMotion' });
  readonly setMotionTime = (seconds: number): void => this.give({ action: 'setMotionTime', seconds });

  /** Where `state.profile.cannotPlay` gives a reason, playing, pausing and setting the time do nothing. */
  readonly playProfile = (): void => this.give({ action: 'playProfile' });
  readonly reverseProfile = (): void => this.give({ action: 'reverseProfile' });
  readonly pauseProfile = (): void => this.give({ action: 'pauseProfile' });
  readonly stopProfile = (): void => this.give({ action: 'stopProfile' });
  readonly loopProfile = (loop = true): void => this.give({ action: 'loopProfile', loop });
  readonly setProfileTime = (seconds: number): void => this.give({ action: 'setProfileTime', seconds });
  readonly selectProfileKey = (key: number): void => this.give({ action: 'selectProfileKey', key });

  private give(command: Command): void {
    this.stage.give({ ...command, storm: this.id });
  }
}
