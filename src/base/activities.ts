export interface Activity {
  name: string;
  done: number;
  total: number;
  unit: 'bytes' | 'items';
}

export interface Progress {
  update(done: number, total: number): void;
  finish(): void;
}

/** The long work under way, for progress bars. An on-demand daemon stays while there is any. */
export class Activities {
  readonly #running = new Set<Activity>();

  start(name: string, unit: Activity['unit'] = 'items'): Progress {
    const activity: Activity = { name, done: 0, total: 0, unit };
    this.#running.add(activity);
    return {
      update: (done, total) => void Object.assign(activity, { done, total }),
      finish: () => void this.#running.delete(activity),
    };
  }

  async run<T>(name: string, unit: Activity['unit'], work: (progress: Progress) => Promise<T>): Promise<T> {
    const progress = this.start(name, unit);
    try {
      return await work(progress);
    } finally {
      progress.finish();
    }
  }

  list(): Activity[] {
    return [...this.#running].map((activity) => ({ ...activity }));
  }
}
