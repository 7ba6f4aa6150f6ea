// Interrupts Python when its time is up, or when the browser's stack is nearly full. Otherwise the
// worker would have to be replaced, and Python takes seconds to start.
//
// Every few dozen steps, Python polls element 0 of its "interrupt buffer" for a signal. That is meant
// to be shared memory, which needs special headers, but a getter serves as well.

/** The first raises KeyboardInterrupt. host.py makes the second raise RecursionError. */
const [SIGINT, SIGUSR1] = [2, 10];
const POLLS_PER_LOOK_AT_CLOCK = 8;
/** Seconds between interrupts, for code that catches one and goes on. */
const INTERRUPT_GAP = 0.1;
/** Looks at the clock are usually far less than this many seconds apart. */
const LONG_GAP = 0.0015;
/** Pauses extend the time limit by at most this factor, because they may not be real pauses. */
const MOST_STRETCH = 10;
/** The page hears of pauses once they add up to this many seconds. */
const TOLD_PAUSE = 0.25;
/** The browser's stack is tried each time Python's C stack grows by this many bytes. */
const STACK_STEP = 1024;
/** A call with these arguments needs the room that Python may use before it next polls. */
const STACK_MARGIN = new Array(16_384).fill(0);

const now = () => performance.now() / 1000;

export class Alarm {
  cause: "slow" | "shallow" | undefined;
  /** The seconds for which the processor seems to have served other programs. */
  paused = 0;
  #toldPaused = 0;
  #mostPaused = 0;
  #deadline = Infinity;
  #lastLook = 0;
  #wasLongGap = false;
  #nextProbe = -Infinity;
  #polls = 0;

  /** `stackPointer` falls as Python's C stack grows. `excuse` hears of the pauses. */
  constructor(
    private readonly stackPointer: () => number,
    private readonly excuse: (seconds: number) => void,
  ) {}

  arm(seconds: number): void {
    [this.cause, this.paused, this.#toldPaused, this.#wasLongGap] = [undefined, 0, 0, false];
    this.#mostPaused = MOST_STRETCH * seconds;
    this.#lastLook = now();
    this.#deadline = this.#lastLook + seconds;
    this.#nextProbe = this.stackPointer() - 4 * STACK_STEP;
  }

  disarm(): void {
    this.#deadline = Infinity;
  }

  get 0(): number {
    if (this.stackPointer() < this.#nextProbe && this.#isStackFull()) {
      this.cause ??= "shallow";
      return SIGUSR1;
    }
    if (++this.#polls % POLLS_PER_LOOK_AT_CLOCK || this.#clock() < this.#deadline) return 0;
    this.cause ??= "slow";
    this.#deadline = this.#clock() + INTERRUPT_GAP;
    return SIGINT;
  }

  set 0(_: number) {}

  #isStackFull(): boolean {
    try {
      Reflect.apply(Math.abs, undefined, STACK_MARGIN);
    } catch {
      return true;
    }
    this.#nextProbe = this.stackPointer() - STACK_STEP;
    return false;
  }

  /**
   * The time without the pauses, since a browser cannot tell CPU time. One long gap among short ones
   * is a pause. Long gaps in a row are the solution's own costly steps, such as copying a list.
   */
  #clock(): number {
    const time = now();
    const gap = time - this.#lastLook;
    if (gap > LONG_GAP && !this.#wasLongGap) {
      this.paused = Math.min(this.#mostPaused, this.paused + gap - LONG_GAP);
    }
    [this.#lastLook, this.#wasLongGap] = [time, gap > LONG_GAP];
    if (this.paused > this.#toldPaused + TOLD_PAUSE) {
      this.excuse(this.paused - this.#toldPaused);
      this.#toldPaused = this.paused;
    }
    return time - this.paused;
  }
}
