// What the tabs share: the Rust code, and the state in the link.

import type { Core } from "./core";
import { type Link, parseLink, writeLink } from "./link";

/** Browsers refuse to rewrite the address many times a second. */
const ADDRESS_DELAY = 250;

/** A tab's module exports `create(app: App): Tab`. */
export interface Tab {
  element: HTMLElement;
  /** Called when the tab opens, and while it is open after each `App.go`. */
  show(): void;
  /** Called when another tab opens. */
  hide?(): void;
}

export class App {
  link = parseLink(location.hash);
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly core: Core,
    private readonly render: () => void,
  ) {
    addEventListener("hashchange", () => {
      clearTimeout(this.#timer);
      this.link = parseLink(location.hash);
      render();
    });
  }

  /** The address of the present state. */
  get address(): string {
    return new URL(writeLink(this.link), location.href).href;
  }

  /** Changes the state, and shows it. The Back button undoes a change of tab or puzzle. */
  go(changes: Partial<Link>): void {
    if ("tab" in changes || "puzzle" in changes) {
      history.replaceState(null, "", this.address);
      history.pushState(null, "", writeLink({ ...this.link, ...changes }));
    }
    this.note(changes);
    this.render();
  }

  /** Records a change that is on the screen already. */
  note(changes: Partial<Link>): void {
    this.link = { ...this.link, ...changes };
    clearTimeout(this.#timer);
    const { hash } = location;
    this.#timer = setTimeout(() => {
      // The user may have gone to another link, and its event may not have come yet.
      if (location.hash === hash) history.replaceState(null, "", this.address);
    }, ADDRESS_DELAY);
  }
}
