// The one thing that views and stores agree on: a value, and word when it changes.

export class Store<State extends object> {
  #state: State;
  readonly #listeners: (() => void)[] = [];

  constructor(state: State) {
    this.#state = state;
  }

  get state(): Readonly<State> {
    return this.#state;
  }

  subscribe(listener: () => void): void {
    this.#listeners.push(listener);
  }

  protected update(change: Partial<State>): void {
    this.#state = { ...this.#state, ...change };
    for (const listener of this.#listeners) listener();
  }
}
